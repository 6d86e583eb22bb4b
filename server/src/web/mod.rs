//! The page, and the routes that tell it what it must not know by itself.
//!
//! | module | job |
//! | --- | --- |
//! | `router` | Which path leads where, and the headers of every reply |
//! | `assets` | The files in `page/`, embedded |
//! | `review` | `/api/review`: what the solved game says of each move |
//! | `qr` | A link as a QR code |
//! | `bad_request` | The refusal of a query |

mod assets;
mod bad_request;
mod qr;
mod review;
mod router;
#[cfg(test)]
mod tests;

pub use self::router::routes;
