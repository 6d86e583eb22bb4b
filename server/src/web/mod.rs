//! The page, and the routes that tell it what it must not know by itself.
//!
//! | module | job |
//! | --- | --- |
//! | `router` | Which path leads where |
//! | `security_headers` | The headers of every reply |
//! | `files` | The files in `page/`, embedded |
//! | `minify` | Leaves out of them what no browser needs |
//! | `assets` | Sends them, compressed and for keeping |
//! | `review` | `/api/review`: what the solved game says of each move |
//! | `qr` | A link as a QR code |
//! | `bad_request` | The refusal of a query |

mod assets;
mod bad_request;
mod files;
mod minify;
mod qr;
mod review;
mod router;
mod security_headers;
#[cfg(test)]
mod tests;

pub use self::router::routes;
pub use self::security_headers::add_security_headers;
