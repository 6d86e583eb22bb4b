//! A class as it is downloaded, and each student's player in it.
//!
//! - A `download` is a folder or an `archive`. It is listed as `item`s, less any `clutter`.
//! - `grouping` sorts those into students, by the `owner` that a name tells of. The names of
//!   `canvas` take the most reading.
//! - When a `student`'s turn comes, `unpack` makes a private copy of the files. `candidates` are
//!   those that may hold the player, `search` tries them, and `choice` decides.

mod archive;
mod candidates;
mod canvas;
mod choice;
pub mod clutter;
mod download;
mod grouping;
mod item;
mod owner;
mod search;
mod student;
mod unpack;

pub use archive::is_archive;
pub use download::{read_class, read_submission};
pub use student::Student;
