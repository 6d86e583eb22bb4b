//! The files of the page, embedded.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use axum::Router;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;

#[derive(Hash)]
pub(super) struct Asset {
    pub path: &'static str,
    media_type: &'static str,
    text: &'static str,
}

macro_rules! asset {
    ($media_type:expr, $file:literal) => {
        asset!($media_type, $file, concat!("/assets/", $file))
    };
    ($media_type:expr, $file:literal, $path:expr) => {
        Asset { path: $path, media_type: $media_type, text: include_str!(concat!("page/", $file)) }
    };
}

const SCRIPT: &str = "text/javascript; charset=utf-8";

pub(super) static ASSETS: &[Asset] = &[
    asset!("text/html; charset=utf-8", "index.html", "/"),
    asset!("text/css; charset=utf-8", "page.css"),
    asset!("image/svg+xml", "icon.svg"),
    asset!(SCRIPT, "board.js"),
    asset!(SCRIPT, "dom.js"),
    asset!(SCRIPT, "game.js"),
    asset!(SCRIPT, "home.js"),
    asset!(SCRIPT, "identity.js"),
    asset!(SCRIPT, "link.js"),
    asset!(SCRIPT, "lists.js"),
    asset!(SCRIPT, "main.js"),
    asset!(SCRIPT, "place.js"),
    asset!(SCRIPT, "play.js"),
    asset!(SCRIPT, "rename.js"),
    asset!(SCRIPT, "stage.js"),
    asset!(SCRIPT, "wait.js"),
    asset!(SCRIPT, "watch.js"),
    asset!(SCRIPT, "words.js"),
];

/// One tag for all files, since they only change together.
static TAG: LazyLock<String> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    ASSETS.hash(&mut hasher);
    format!("\"{:016x}\"", hasher.finish())
});

pub(super) fn routes() -> Router {
    ASSETS.iter().fold(Router::new(), |router, asset| {
        router.route(asset.path, get(async |request: HeaderMap| asset.serve(&request)))
    })
}

impl Asset {
    /// Browsers keep each file but ask before using it, so an upgrade never mixes old and new.
    fn serve(&self, request: &HeaderMap) -> Response {
        let caching = [(header::CACHE_CONTROL, "no-cache"), (header::ETAG, TAG.as_str())];
        let known = request.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
        if known.is_some_and(|tags| tags.contains(TAG.as_str())) {
            return (StatusCode::NOT_MODIFIED, caching).into_response();
        }
        (caching, [(header::CONTENT_TYPE, self.media_type)], self.text).into_response()
    }
}
