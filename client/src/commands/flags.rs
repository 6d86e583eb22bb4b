//! Flags that many commands take.

use std::time::Duration;

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use ttt_protocol::internal::VARIANTS;
use ttt_protocol::wire::Variant;

use super::values::time_limit;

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
        let is_named = |variant: &Variant| variant.to_string() == text;
        VARIANTS.into_iter().find(is_named).context("there is no such variant")
    })
}
