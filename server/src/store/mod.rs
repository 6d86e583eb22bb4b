//! The database. All SQL is in this module, and the schema is in `migrations/`.
//!
//! - `database` is the way in: the [`Store`] that writes, and a [`Reader`] for another thread.
//! - `file` opens the file, `migrate` brings it to the newest format, and `repair` clears away what
//!   would keep a server from starting. Whatever stops them, or a write, is a `failure`.
//! - `checkpointer` folds the WAL into the file, and `location` sees whether that is still there.
//! - `write` stores a batch, `read` reads single rows, and `lists` and `history` read pages of them.
//! - `tournaments` reads and writes tournaments.
//! - `rows` and `moves` turn columns into values, and back. A value that makes no sense is `damage`.
//! - `backup` and `upkeep` serve the operator's commands.

mod backup;
mod checkpointer;
mod damage;
mod database;
mod failure;
mod file;
mod history;
mod lists;
mod location;
mod migrate;
mod moves;
mod read;
mod repair;
mod rows;
mod tournaments;
mod upkeep;
mod write;

pub use rusqlite::Error;

pub use self::backup::back_up;
pub use self::database::{Reader, Store};
pub use self::failure::Failure;
pub use self::history::ListError;
pub use self::lists::{GameFilter, Snapshot};
pub use self::location::Location;
pub use self::tournaments::StoredTournament;
pub use self::upkeep::{Freed, Upkeep};
