//! A link, as a QR code.

use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::http::header;
use axum::response::IntoResponse;
use qrcode::render::svg;
use qrcode::{EcLevel, QrCode};
use tokio::time::timeout;

use super::bad_request::BadRequest;

/// The work grows with the link, and is done on the thread that runs the games.
pub(super) const LONGEST_LINK: usize = 200;

/// How long the link may take to arrive.
const PATIENCE: Duration = Duration::from_secs(10);

/// A link can hold a token, so it comes as the body: a proxy may log the address and the headers.
pub(super) async fn serve(body: Body) -> Result<impl IntoResponse, BadRequest> {
    let too_slow = |_| BadRequest("the link has not arrived; send it again".into());
    let too_long = || BadRequest(format!("a link may have {LONGEST_LINK} bytes; shorten it"));
    let link = timeout(PATIENCE, to_bytes(body, LONGEST_LINK)).await.map_err(too_slow)?;
    let link = link.map_err(|_| too_long())?;
    // A screen gets no scratches, and less redundancy makes larger dots.
    let code = QrCode::with_error_correction_level(link, EcLevel::L).map_err(|_| too_long())?;
    let image = code.render::<svg::Color>().module_dimensions(1, 1).build();
    let headers = [(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, "no-store")];
    Ok((headers, image))
}
