//! The page, and the routes that tell it what it must not know by itself.

use axum::Router;

pub fn routes() -> Router {
    Router::new()
}
