//! The real `ttt-server`, seen from its sockets. Every message that it sends here is also held
//! against the committed schema.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking, in its helpers too")]
#![cfg_attr(windows, allow(unused_imports, reason = "some tests are for Unix"))]

mod admin;
mod clocks;
mod crashes;
mod damage;
mod database;
mod examples;
mod formats;
mod framing;
mod games;
mod http;
mod limits;
mod lobby;
mod names;
mod opponents;
mod people;
mod process;
mod ranks;
mod renaming;
mod series;
mod support;
mod tournament_crashes;
mod tournaments;
mod transcript;
mod ultimate;
