//! The routes, asked in memory. What the page does is tested in `tests/browser`.

use std::io::read_to_string;

use axum::body::{Body, Bytes, to_bytes};
use axum::http::{HeaderMap, Request, StatusCode, header};
use flate2::read::GzDecoder;
use hyper::service::Service;
use hyper_util::service::TowerToHyperService;
use serde_json::{Value, json};

use super::assets::ASSETS;
use super::qr::LONGEST_LINK;

struct Reply {
    status: StatusCode,
    headers: HeaderMap,
    body: Bytes,
}

impl Reply {
    fn text(&self) -> &str {
        str::from_utf8(&self.body).unwrap()
    }
}

async fn ask(request: Request<Body>) -> Reply {
    let routes = super::routes().layer(axum::middleware::from_fn(super::add_security_headers));
    let response = TowerToHyperService::new(routes).call(request).await.unwrap();
    let (head, body) = response.into_parts();
    let body = to_bytes(body, usize::MAX).await.unwrap();
    Reply { status: head.status, headers: head.headers, body }
}

async fn get(path: &str) -> Reply {
    ask(Request::get(path).body(Body::empty()).unwrap()).await
}

async fn get_accepting(encodings: &str, path: &str) -> Reply {
    let request = Request::get(path).header(header::ACCEPT_ENCODING, encodings);
    ask(request.body(Body::empty()).unwrap()).await
}

fn main_js_path() -> &'static str {
    &ASSETS.iter().find(|asset| asset.path.ends_with("/main.js")).unwrap().path
}

async fn review(moves: &str) -> Value {
    let reply = get(&format!("/api/review?moves={moves}")).await;
    serde_json::from_str(reply.text()).unwrap()
}

#[tokio::test]
async fn the_page_weighs_under_50_kb_as_sent_and_little_more_comes_later() {
    let page = get("/").await;
    let (mut at_once, mut ultimate, mut other) = (0, 0, 0);
    for asset in ASSETS.iter() {
        let reply = get_accepting("gzip, deflate", &asset.path).await;
        assert_eq!(reply.status, StatusCode::OK, "{}", asset.path);
        if page.text().contains(asset.path.trim_start_matches('/')) {
            at_once += reply.body.len();
        } else if asset.path.contains("ultimate") {
            ultimate += reply.body.len();
        } else {
            other += reply.body.len();
        }
    }
    assert!(
        at_once < 50_000 && ultimate < 10_000 && other < 25_000,
        "it has {at_once} bytes, {ultimate} more for Ultimate, and {other} for other screens"
    );
}

#[tokio::test]
async fn a_compressed_file_unpacks_to_the_plain_one() {
    for asset in ASSETS.iter() {
        let plain = get(&asset.path).await;
        let gzipped = get_accepting("gzip", &asset.path).await;
        let unpacked = read_to_string(GzDecoder::new(&gzipped.body[..])).unwrap();
        assert_eq!(unpacked, plain.text(), "{}", asset.path);
        assert_eq!(gzipped.headers[header::CONTENT_TYPE], plain.headers[header::CONTENT_TYPE]);
    }
}

#[tokio::test]
async fn only_a_client_that_accepts_gzip_gets_it() {
    for encodings in ["gzip", "gzip, deflate, br", "br;q=1.0, GZip ; q=0.5"] {
        let reply = get_accepting(encodings, "/").await;
        assert_eq!(reply.headers[header::CONTENT_ENCODING], "gzip", "{encodings}");
    }
    for encodings in ["", "identity", "br", "gzip;q=0", "br, gzip; q=0.000", "gzip;q=x"] {
        let reply = get_accepting(encodings, "/").await;
        assert!(!reply.headers.contains_key(header::CONTENT_ENCODING), "{encodings}");
        assert!(reply.text().contains("<html"), "{encodings}");
    }
}

#[tokio::test]
async fn a_cache_can_tell_the_encodings_apart() {
    for cached in ["identity", "gzip"] {
        let first = get_accepting(cached, "/").await;
        for accepted in ["identity", "gzip"] {
            let request = Request::get("/")
                .header(header::ACCEPT_ENCODING, accepted)
                .header(header::IF_NONE_MATCH, &first.headers[header::ETAG]);
            let second = ask(request.body(Body::empty()).unwrap()).await;
            let expected =
                if accepted == cached { StatusCode::NOT_MODIFIED } else { StatusCode::OK };
            assert_eq!(second.status, expected, "{cached}, then {accepted}");
            assert_eq!(second.headers[header::VARY], "accept-encoding");
        }
    }
}

#[tokio::test]
async fn every_link_leads_to_the_page() {
    for path in ["/", "/?room=a%20b", "/?game=7", "/?player=ada"] {
        let reply = get(path).await;
        assert_eq!(reply.headers[header::CONTENT_TYPE], "text/html; charset=utf-8");
        assert!(reply.text().contains("<html"), "{path}");
    }
}

#[tokio::test]
async fn other_paths_are_not_found() {
    let types = main_js_path().replace("main.js", "protocol.d.ts");
    for path in ["/nowhere", "/assets/", &types, "/assets/../mod.rs", "/api"] {
        assert_eq!(get(path).await.status, StatusCode::NOT_FOUND, "{path}");
    }
}

#[tokio::test]
async fn every_reply_carries_the_policy() {
    for path in ["/", main_js_path(), "/assets/qr.svg", "/api/review", "/nowhere"] {
        let headers = get(path).await.headers;
        let policy = headers[header::CONTENT_SECURITY_POLICY].to_str().unwrap();
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"), "{path}");
        assert_eq!(headers[header::X_CONTENT_TYPE_OPTIONS], "nosniff", "{path}");
    }
}

#[tokio::test]
async fn the_policy_names_the_websocket_of_a_plain_host() {
    for (host, allowed) in [
        ("lan.test:7878", "connect-src 'self' ws://lan.test:7878 wss://lan.test:7878"),
        ("a; script-src *", "connect-src 'self'"),
        ("*", "connect-src 'self'"),
    ] {
        let request = Request::get("/").header(header::HOST, host);
        let headers = ask(request.body(Body::empty()).unwrap()).await.headers;
        let policy = headers[header::CONTENT_SECURITY_POLICY].to_str().unwrap();
        assert!(policy.ends_with(allowed), "{policy}");
    }
}

#[tokio::test]
async fn a_file_is_sent_again_only_if_it_has_changed() {
    let holding = async |tag: &str| {
        let request = Request::get("/").header(header::IF_NONE_MATCH, tag);
        ask(request.body(Body::empty()).unwrap()).await.status
    };
    let headers = get("/").await.headers;
    let tag = headers[header::ETAG].to_str().unwrap();
    assert_eq!(headers[header::CACHE_CONTROL], "no-cache");
    assert_eq!(holding(tag).await, StatusCode::NOT_MODIFIED);
    // A proxy that compresses weakens the tag.
    assert_eq!(holding(&format!("W/{tag}")).await, StatusCode::NOT_MODIFIED);
    assert_eq!(holding("\"0123456789abcdef\"").await, StatusCode::OK);
}

#[tokio::test]
async fn every_file_is_kept_for_good() {
    for asset in ASSETS.iter().filter(|asset| asset.path != "/") {
        let headers = get(&asset.path).await.headers;
        assert_eq!(headers[header::CACHE_CONTROL], "max-age=31536000, immutable", "{}", asset.path);
    }
}

#[tokio::test]
async fn the_page_preloads_its_scripts_but_not_those_of_a_tournament_or_of_ultimate() {
    let page = get("/").await;
    assert!(page.text().contains("/screens/home.js\"") && page.text().contains("/page.css\""));
    assert!(!page.text().contains("/screens/tournament.js") && !page.text().contains("/show/"));
    assert!(!page.text().contains("/ultimate"));
}

#[tokio::test]
async fn a_file_of_another_version_is_not_found() {
    for path in ["/assets/0123456789abcdef/main.js", "/assets/main.js"] {
        assert_eq!(get(path).await.status, StatusCode::NOT_FOUND, "{path}");
    }
}

#[tokio::test]
async fn a_review_judges_each_move() {
    let expected = json!({
        "steps": [
            { "mark": 1, "square": "B2", "board": [[0, 0, 0], [0, 1, 0], [0, 0, 0]],
              "best": "draw", "worth": "draw", "better": [] },
            { "mark": 2, "square": "B1", "board": [[0, 0, 0], [0, 1, 0], [0, 2, 0]],
              "best": "draw", "worth": "loss", "better": ["A3", "C3", "A1", "C1"] },
        ],
        "winning_squares": [],
    });
    assert_eq!(review("B2,b1").await, expected);
    assert_eq!(review("").await, json!({ "steps": [], "winning_squares": [] }));
}

#[tokio::test]
async fn a_review_names_the_winning_squares() {
    let review = review("A3,B3,A2,C3,C2,B2,B1,C1,A1").await;
    assert_eq!(review["winning_squares"], json!(["A3", "A2", "A1"]));
}

#[tokio::test]
async fn a_review_of_no_game_says_why() {
    for (query, why) in [
        ("moves=B2,B2", "move 2: B2 is taken"),
        ("moves=D4", r#"move 1: "D4" is not a square"#),
        ("moves=B2,,A1", r#"move 2: "" is not a square"#),
        ("moves=A1,B1,A2,B2,A3,B3", "move 6: the game is over"),
        ("move=B2", "missing field `moves`"),
    ] {
        let reply = get(&format!("/api/review?{query}")).await;
        assert_eq!(reply.status, StatusCode::BAD_REQUEST, "{query}");
        assert!(reply.text().contains(why), "{query}: {}", reply.text());
    }
}

#[tokio::test]
async fn a_qr_code_is_drawn_for_short_links_only() {
    let draw = async |length| {
        ask(Request::post("/assets/qr.svg").body("x".repeat(length).into()).unwrap()).await
    };
    let longest = draw(LONGEST_LINK).await;
    assert_eq!(longest.headers[header::CONTENT_TYPE], "image/svg+xml");
    assert_eq!(longest.headers[header::CACHE_CONTROL], "no-store");
    assert!(longest.text().ends_with("</svg>"));
    assert_eq!(draw(LONGEST_LINK + 1).await.status, StatusCode::BAD_REQUEST);
}
