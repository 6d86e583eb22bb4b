//! The reply to a query that cannot be answered.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

/// A sentence that names the cause and the remedy.
pub(super) struct BadRequest(pub String);

impl IntoResponse for BadRequest {
    fn into_response(self) -> Response {
        (StatusCode::BAD_REQUEST, self.0 + "\n").into_response()
    }
}
