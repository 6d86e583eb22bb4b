//! `history`, `leaderboard` and `standings`.

use clap::value_parser;
use serde_json::Value;
use ttt_protocol::internal::Name;
use ttt_protocol::wire::{GameId, GamesQuery, LeaderboardQuery};

use super::flags::{Format, VariantFlag};
use super::server_flags::ServerFlags;
use crate::console::{note, print_line};
use crate::escape::escape_json;
use crate::online::{
    Link, List, ask_games, ask_leaderboard, ask_standings, check_tournaments, check_variant,
};
use crate::report::Listed;

/// List the newest finished games on a server
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ttt-client history
  ttt-client history --variant ultimate
  ttt-client history ada --limit 1000 --format csv")]
pub struct History {
    /// Only this player's games
    #[arg(value_parser = Name::parse)]
    name: Option<Name>,
    /// Only games with a lower number, for the next page
    #[arg(long, value_name = "GAME")]
    before: Option<u64>,
    /// The running games instead
    #[arg(long)]
    live: bool,
    #[command(flatten)]
    list: ListFlags,
}

/// List the best-rated players on a server
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ttt-client leaderboard --limit 10")]
pub struct Leaderboard {
    #[command(flatten)]
    list: ListFlags,
}

/// List the standings of a tournament on a server
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ttt-client standings K7QX3M --format csv")]
pub struct Standings {
    /// The tournament's code
    code: String,
    /// How to print them
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    server: ServerFlags,
}

#[derive(clap::Args)]
struct ListFlags {
    #[command(flatten)]
    variant: VariantFlag,
    /// How many rows, up to 1000
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = value_parser!(u32).range(1..=1000))]
    limit: u32,
    /// How to print them
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    server: ServerFlags,
}

impl ListFlags {
    async fn connect(&self) -> anyhow::Result<Link> {
        let (link, welcome) = self.server.connect_as_guest().await?;
        check_variant(self.variant.get(), &welcome)?;
        Ok(link)
    }

    fn print<Row: Listed>(&self, list: &List<Row>) -> anyhow::Result<()> {
        print(list, self.format)?;
        if list.rows.is_empty() && self.format == Format::Table && self.variant.chosen.is_none() {
            note("That is the classic game's list. For Ultimate's, add --variant ultimate.");
        }
        Ok(())
    }
}

impl History {
    pub async fn run(self) -> anyhow::Result<()> {
        let mut query = GamesQuery::default();
        query.player = self.name.map(|name| name.to_string());
        query.before = self.before.map(GameId);
        query.live = Some(self.live);
        query.limit = Some(self.list.limit);
        query.variant = self.list.variant.chosen;
        let link = self.list.connect().await?;
        self.list.print(&ask_games(link, query).await?)
    }
}

impl Leaderboard {
    pub async fn run(self) -> anyhow::Result<()> {
        let mut query = LeaderboardQuery::default();
        query.limit = Some(self.list.limit);
        query.variant = self.list.variant.chosen;
        let link = self.list.connect().await?;
        self.list.print(&ask_leaderboard(link, query).await?)
    }
}

impl Standings {
    pub async fn run(self) -> anyhow::Result<()> {
        let (link, welcome) = self.server.connect_as_guest().await?;
        check_tournaments(&welcome)?;
        print(&ask_standings(link, &self.code).await?, self.format)
    }
}

fn print<Row: Listed>(List { rows, json }: &List<Row>, format: Format) -> anyhow::Result<()> {
    match format {
        Format::Json => print_line(escape_json(json))?,
        Format::Csv => {
            let as_sent: Vec<Value> = serde_json::from_str(json)?;
            print_line(Row::for_spreadsheet(rows, &as_sent).to_csv()?)?;
        }
        Format::Table if rows.is_empty() => note(Row::NONE),
        Format::Table => print_line(Row::for_people(rows))?,
    }
    Ok(())
}
