//! A student's Scheme file, run in real Racket.
//!
//! `launch` reads the file with `text`, and hands it to the host in `loader/`, which `racket` starts.

mod launch;
mod racket;
mod text;

pub use launch::SchemeFile;
pub use racket::compiled_loader;
