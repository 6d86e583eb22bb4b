//! A student's Scheme file, run in real Racket.
//!
//! `launch` reads the file, and hands it to the host, which `racket` starts. That host
//! is called the loader, since loading is most of its work, and its source is in `loader/`.

mod launch;
mod racket;

pub use launch::SchemeFile;
pub use racket::compiled_loader;
