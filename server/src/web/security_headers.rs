//! The headers that every reply carries.

use axum::extract::Request;
use axum::http::{HeaderMap, header};
use axum::middleware::Next;
use axum::response::IntoResponse;

/// Only this server's files, nothing inline, and no string ever parsed as markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; connect-src 'self'";

pub async fn add_security_headers(request: Request, next: Next) -> impl IntoResponse {
    let policy = [(header::CONTENT_SECURITY_POLICY, policy_for(request.headers()))];
    let others = [
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // A room's name is its key, and stands in the address.
        (header::REFERRER_POLICY, "same-origin"),
    ];
    (policy, others, next.run(request).await)
}

/// Safari 15 does not count the page's own WebSocket as `'self'`, so its address is named too.
fn policy_for(request: &HeaderMap) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | ':');
    let host = request.get(header::HOST).and_then(|host| host.to_str().ok());
    match host.filter(|host| !host.is_empty() && host.chars().all(is_plain)) {
        Some(host) => format!("{POLICY} ws://{host} wss://{host}"),
        None => POLICY.into(),
    }
}
