//! An invite link, as a QR code.

use axum::extract::Query;
use axum::http::header;
use axum::response::IntoResponse;
use qrcode::render::svg;
use qrcode::{EcLevel, QrCode};
use serde::Deserialize;

use super::bad_request::BadRequest;

/// The work grows with the link, and is done on the thread that runs the games.
pub(super) const LONGEST_LINK: usize = 200;

#[derive(Deserialize)]
pub(super) struct QrQuery {
    link: String,
}

pub(super) async fn serve(Query(query): Query<QrQuery>) -> Result<impl IntoResponse, BadRequest> {
    let too_long = || BadRequest(format!("a link may have {LONGEST_LINK} bytes; shorten it"));
    if query.link.len() > LONGEST_LINK {
        return Err(too_long());
    }
    // A screen gets no scratches, and less redundancy makes larger dots.
    let code =
        QrCode::with_error_correction_level(query.link, EcLevel::L).map_err(|_| too_long())?;
    let image = code.render::<svg::Color>().module_dimensions(1, 1).build();
    let headers =
        [(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, "private, max-age=3600")];
    Ok((headers, image))
}
