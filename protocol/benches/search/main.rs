//! Ultimate's search, on one core. Linux only, for `/proc`.
//!
//! `cargo bench -p ttt-protocol --bench search` measures its speed; with `-- levels`, how the levels
//! fare against each other and against a model of a beginner; and with `-- open-spiel`, its speed and
//! strength beside those of OpenSpiel, which `python3` must be able to import.

mod beginner;
mod games;
mod open_spiel;
mod speed;

use std::env;
use std::error::Error;

use ttt_protocol::internal::AnyLevel::{Easy, Hard, Medium, Random};

use crate::beginner::Beginner;
use crate::open_spiel::OpenSpiel;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    match env::args().skip(1).find(|argument| argument != "--bench").as_deref() {
        None => speed::measure(),
        Some("levels") => measure_levels(),
        Some("open-spiel") => {
            speed::measure_beside_open_spiel()?;
            println!("\n{}", games::HEADING);
            games::measure(Hard, OpenSpiel::start()?, 200)
        }
        Some(other) => {
            Err(format!("{other:?} is no benchmark; choose levels or open-spiel").into())
        }
    }
}

fn measure_levels() -> Result<()> {
    println!("{}", games::HEADING);
    games::measure(Easy, Random, 2_000)?;
    games::measure(Medium, Easy, 1_000)?;
    games::measure(Hard, Medium, 200)?;
    games::measure(Beginner, Random, 2_000)?;
    games::measure(Beginner, Easy, 2_000)?;
    games::measure(Beginner, Medium, 400)
}
