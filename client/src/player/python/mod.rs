//! A Python file or a notebook, as a program or as a function.
//!
//! `launch` makes a player of it, going by what its `source` shows. `host` starts Python with our
//! own code, which is in `ttt_host/` and has its map in `__init__.py`. That code gets a `request`,
//! with `probes` and perhaps an `adapter`, and replies with its `choice` of a function.

mod adapter;
mod choice;
mod host;
mod launch;
mod probes;
mod request;
mod source;

pub use adapter::Adapter;
pub(super) use choice::Choice;
pub(super) use host::start_program;
pub use launch::PythonFile;
pub use source::{ProgramSigns, imported_neighbours};
