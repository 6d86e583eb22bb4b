//! The real `ttt-client`, run as a person or a script would run it.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking, in its helpers too")]

mod grading;
mod languages;
mod local;
mod playoff;
mod programs;
mod support;
