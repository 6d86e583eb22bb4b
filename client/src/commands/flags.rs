//! Flags and values that many commands take.

use std::time::Duration;

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use ttt_protocol::Mark;
use ttt_protocol::internal::{MOVE_MS, VARIANTS, milliseconds};
use ttt_protocol::wire::Variant;

/// How a command prints its result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Json,
    Csv,
}

#[derive(clap::Args)]
pub struct SeedFlag {
    /// Repeat a run: the same number gives the same random choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(clap::Args)]
pub struct MoveTimeFlag {
    /// A bot's time for a move [default: 10s, or 60s for CS50's homework]
    #[arg(long = "move-time", value_name = "TIME", value_parser = time_limit)]
    pub chosen: Option<Duration>,
}

#[derive(clap::Args)]
pub struct VariantFlag {
    /// Which game: three in a row, or Ultimate on nine such boards [default: classic]
    #[arg(id = "variant", long = "variant", value_name = "VARIANT", value_parser = variant())]
    #[arg(ignore_case = true)]
    pub chosen: Option<Variant>,
}

#[derive(clap::Args)]
pub struct ResultsFlag {
    /// Send a program each game's `game_over` line too, so that it can learn; it does not answer that
    #[arg(id = "results", long = "results")]
    pub is_given: bool,
}

impl VariantFlag {
    pub fn get(&self) -> Variant {
        self.chosen.unwrap_or_default()
    }
}

impl SeedFlag {
    pub fn rng(&self) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(self.seed.unwrap_or_else(rand::random))
    }
}

fn variant() -> impl TypedValueParser<Value = Variant> {
    PossibleValuesParser::new(["classic", "ultimate"]).try_map(|text| {
        let is_named = |variant: &Variant| variant.to_string().eq_ignore_ascii_case(&text);
        VARIANTS.into_iter().find(is_named).context("there is no such variant")
    })
}

/// Reads a player's time. With none at all, every player would fail.
pub fn time_limit(text: &str) -> anyhow::Result<Duration> {
    let time = duration(text)?;
    anyhow::ensure!(!time.is_zero(), "no player can answer in no time; give one such as 10s");
    Ok(time)
}

/// Reads a time such as `500ms`, short enough that no clock overflows.
pub fn duration(text: &str) -> anyhow::Result<Duration> {
    let time = humantime::parse_duration(text)?;
    anyhow::ensure!(time <= Duration::from_hours(24 * 365), "the longest time is 365 days");
    Ok(time)
}

pub fn side(text: &str) -> anyhow::Result<Mark> {
    match text {
        "x" | "X" => Ok(Mark::X),
        "o" | "O" => Ok(Mark::O),
        _ => anyhow::bail!("a side is x, who moves first, or o"),
    }
}

/// Reads the time for a move on a server.
pub fn clock(text: &str) -> anyhow::Result<Duration> {
    const RANGE: &str = "a clock is a time from 100ms to 1h, such as 3s";
    let time = humantime::parse_duration(text).ok().context(RANGE)?;
    anyhow::ensure!(MOVE_MS.contains(&milliseconds(time)), RANGE);
    Ok(time)
}
