//! The database. All SQL is in this module, and the schema is in `migrations/`.
//!
//! - `database` is the way in: the [`Store`] that writes, and a [`Reader`] for another thread.
//! - `file` opens and migrates the file, and `checkpointer` folds the WAL into it.
//! - `write` stores a batch, `read` reads single rows, and `lists` reads pages of them.
//! - `rows` turns columns into values, and back.

mod checkpointer;
mod database;
mod file;
mod lists;
mod read;
mod rows;
mod write;

pub use rusqlite::Error;

pub use self::database::{Reader, Store};
pub use self::lists::{GameFilter, ListError, Snapshot};
