//! Carries the manager's events and outputs, and stores its changes in between.
//!
//! ```text
//! connection ▶ handle ▶ task: take all that waits ▶ engine: step, commit ▶ outbox ▶ connection
//!                                                        └▶ query_thread: queries ─┘
//! ```

mod engine;
mod handle;
mod outbox;
mod queries;
mod query_thread;
mod task;

pub use self::engine::Engine;
pub use self::handle::Handle;
pub use self::outbox::Outbox;
#[cfg(any(test, feature = "simulated"))]
pub use self::queries::answer_query;
pub use self::task::{Driver, now};
