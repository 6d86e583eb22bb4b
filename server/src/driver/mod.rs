//! Carries the manager's events and outputs, and stores its changes in between.
//!
//! ```text
//! connection ▶ handle ▶ task: take all that waits ▶ engine: step, commit ▶ outbox ▶ connection
//!                                                        └▶ query_threads: queries ┘
//! ```
//!
//! Queries wait in a `query_queue`, and so does the `report` of a tournament for HTTP. The
//! `backlog` bounds what all outboxes hold together.
//!
//! The `house_thread` searches for the house's moves, in the order of its `house_queue`.

mod backlog;
mod engine;
mod handle;
mod house_queue;
mod house_thread;
mod outbox;
mod queries;
mod query_queue;
mod query_threads;
mod report;
mod task;

pub use self::backlog::Backlog;
pub use self::engine::Engine;
pub use self::handle::Handle;
pub use self::outbox::Outbox;
#[cfg(any(test, feature = "simulated"))]
pub use self::queries::{List, page_length};
pub use self::task::{Driver, now};
