//! Games without a server. Everything here returns data and prints nothing.

pub mod game;
