//! Running Python, for a program or for a function.
//!
//! `host` starts Python with our own code, which is in `ttt_host/` and has its map in `__init__.py`.
//! `launch` makes a player of a function: it sends the host a `request`, with `probes` and perhaps
//! an `adapter`. `source` reads a file without running it.

mod adapter;
mod host;
mod launch;
mod probes;
mod request;
mod source;

pub use adapter::Adapter;
pub(super) use host::start_program;
pub(super) use launch::PythonFunction;
pub use source::{ProgramSigns, imported_neighbours};
