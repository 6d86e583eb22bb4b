//! The files of the page, embedded, and sent compressed to browsers that accept it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::sync::LazyLock;

use axum::Router;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use flate2::Compression;
use flate2::bufread::GzEncoder;

/// Pairs the name of each file in `page/` with its text.
macro_rules! embed {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("page/", $name)))),*]
    };
}

/// Every file that a browser loads. A new one must be added here.
const FILES: &[(&str, &str)] = embed![
    "index.html",
    "page.css",
    "icon.svg",
    "address.js",
    "main.js",
    "notation.js",
    "router.js",
    "storage.js",
    "wording.js",
    "parts/actions.js",
    "parts/game.js",
    "parts/header.js",
    "parts/levels.js",
    "parts/lists.js",
    "parts/review.js",
    "render/board.js",
    "render/controls.js",
    "render/dom.js",
    "render/focus.js",
    "render/header.js",
    "render/links.js",
    "render/lists.js",
    "render/players.js",
    "render/rename.js",
    "render/render.js",
    "render/review.js",
    "render/status.js",
    "screens/home.js",
    "screens/player.js",
    "screens/playing.js",
    "screens/seeking.js",
    "screens/watching.js",
    "session/connection.js",
    "session/game.js",
    "session/identity.js",
    "session/idle.js",
    "session/playing.js",
    "session/random.js",
    "session/seats.js",
    "session/seeking.js",
    "session/series.js",
    "session/session.js",
    "session/watching.js",
];

/// Each file is compressed only once, because the thread that serves it also runs the games.
pub(super) static ASSETS: LazyLock<Vec<Asset>> = LazyLock::new(|| {
    // The files only change together, so they share one version.
    let mut hasher = DefaultHasher::new();
    FILES.hash(&mut hasher);
    let version = hasher.finish();
    FILES.iter().map(|(name, text)| Asset::new(name, text, version)).collect()
});

/// One file, ready to be sent.
pub(super) struct Asset {
    pub path: String,
    media_type: &'static str,
    plain: Content,
    gzipped: Content,
}

/// A file in one encoding. Each has its own tag, so that no cache takes one for the other.
struct Content {
    bytes: Vec<u8>,
    etag: String,
}

pub(super) fn routes() -> Router {
    let mut router = Router::new();
    for asset in ASSETS.iter() {
        router = router.route(&asset.path, get(async |request: HeaderMap| asset.serve(&request)));
    }
    router
}

impl Asset {
    fn new(name: &str, text: &str, version: u64) -> Self {
        let path = if name == "index.html" { "/".to_owned() } else { format!("/assets/{name}") };
        Self {
            path,
            media_type: media_type(name),
            plain: Content { bytes: text.into(), etag: format!("\"{version:016x}\"") },
            gzipped: Content { bytes: gzip(text), etag: format!("\"{version:016x}-gzip\"") },
        }
    }

    fn serve(&'static self, request: &HeaderMap) -> Response {
        let use_gzip = accepts_gzip(request);
        let content = if use_gzip { &self.gzipped } else { &self.plain };
        // Browsers keep each file but ask before using it, so an upgrade never mixes old and new.
        let caching = [
            (header::CACHE_CONTROL, "no-cache"),
            (header::ETAG, content.etag.as_str()),
            (header::VARY, "accept-encoding"),
        ];
        if is_cached(request, &content.etag) {
            return (StatusCode::NOT_MODIFIED, caching).into_response();
        }
        let media_type = [(header::CONTENT_TYPE, self.media_type)];
        let encoding = use_gzip.then_some([(header::CONTENT_ENCODING, "gzip")]);
        (caching, media_type, encoding, content.bytes.as_slice()).into_response()
    }
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit_once('.') {
        Some((_, "html")) => "text/html; charset=utf-8",
        Some((_, "css")) => "text/css; charset=utf-8",
        Some((_, "js")) => "text/javascript; charset=utf-8",
        Some((_, "svg")) => "image/svg+xml",
        _ => panic!("{name} is embedded, but has no media type"),
    }
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(text.as_bytes(), Compression::default());
    let mut bytes = Vec::new();
    encoder.read_to_end(&mut bytes).expect("reading from memory cannot fail");
    bytes
}

/// Whether the client says that it has the content with this tag.
fn is_cached(request: &HeaderMap, etag: &str) -> bool {
    let cached = request.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
    cached.is_some_and(|tags| tags.contains(etag))
}

/// Whether `Accept-Encoding` names gzip, as in `br, gzip;q=0.8`. A weight of 0 refuses it.
fn accepts_gzip(request: &HeaderMap) -> bool {
    let Some(list) = request.get(header::ACCEPT_ENCODING).and_then(|list| list.to_str().ok())
    else {
        return false;
    };
    let list = list.to_ascii_lowercase().replace([' ', '\t'], "");
    list.split(',').any(|entry| {
        let (encoding, weight) = entry.split_once(";q=").unwrap_or((entry, "1"));
        encoding == "gzip" && weight.parse::<f32>().is_ok_and(|weight| weight > 0.0)
    })
}
