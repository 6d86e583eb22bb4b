//! A Python file, as a program or as a function of `(board, me)`.
//!
//! `host` starts Python with our own code, which is in `ttt_host/`. That runs the file the same way
//! whatever lies beside it, and whichever Python it is. `launch` makes a player of a function.

mod host;
mod launch;

pub(super) use host::{check_interpreter, start_program};
pub use launch::PythonFunction;
