//! Sends the files of the page, compressed to browsers that accept it.
//!
//! Every file but the HTML has the page's version in its address. So a browser can keep those for
//! good, and asks only whether the HTML has changed; and an upgrade never mixes old and new.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::sync::LazyLock;

use axum::Router;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use flate2::Compression;
use flate2::bufread::GzEncoder;

use super::files::{self, FIRST_FILES, HTML};
use super::minify;

const JAVASCRIPT: &str = "text/javascript; charset=utf-8";

const ASK_BEFORE_USE: &str = "no-cache";
const KEEP_FOR_GOOD: &str = "max-age=31536000, immutable";

/// Each file is compressed only once, because the thread that serves it also runs the games.
pub(super) static ASSETS: LazyLock<Vec<Asset>> = LazyLock::new(|| {
    // The files only change together, so they share one version.
    let files = files::all();
    let mut hasher = DefaultHasher::new();
    (HTML, &files).hash(&mut hasher);
    let version = format!("{:016x}", hasher.finish());

    let mut assets = vec![Asset::new("index.html", &html(&version), &version)];
    assets.extend(
        files.iter().map(|(name, text)| Asset::new(name, &minify::script_or_style(text), &version)),
    );
    assets
});

/// One file, ready to be sent.
pub(super) struct Asset {
    pub path: String,
    media_type: &'static str,
    cache_control: &'static str,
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
    fn new(name: &str, text: &str, version: &str) -> Self {
        let (path, cache_control) = if name == "index.html" {
            ("/".to_owned(), ASK_BEFORE_USE)
        } else {
            (format!("/assets/{version}/{name}"), KEEP_FOR_GOOD)
        };
        Self {
            path,
            media_type: media_type(name),
            cache_control,
            plain: Content { bytes: text.into(), etag: format!("\"{version}\"") },
            gzipped: Content { bytes: gzip(text), etag: format!("\"{version}-gzip\"") },
        }
    }

    fn serve(&'static self, request: &HeaderMap) -> Response {
        let use_gzip = accepts_gzip(request);
        let content = if use_gzip { &self.gzipped } else { &self.plain };
        let caching = [
            (header::CACHE_CONTROL, self.cache_control),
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

/// Fills in the addresses of the other files.
fn html(version: &str) -> String {
    // Without these links, a browser learns of a module only from the one that imports it.
    let preloads: Vec<String> = FIRST_FILES
        .iter()
        .filter(|(name, _)| media_type(name) == JAVASCRIPT)
        .map(|(name, _)| format!(r#"<link rel="modulepreload" href="assets/{version}/{name}">"#))
        .collect();
    let filled =
        HTML.replace("VERSION", version).replace("<!-- PRELOADS -->", &preloads.join("\n"));
    minify::html(&filled)
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit_once('.') {
        Some((_, "html")) => "text/html; charset=utf-8",
        Some((_, "css")) => "text/css; charset=utf-8",
        Some((_, "js")) => JAVASCRIPT,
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
