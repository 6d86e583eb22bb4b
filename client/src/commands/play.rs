//! `--human` and `--bot`: their flags, and the way to the server.

use anyhow::bail;
use clap::{ArgGroup, value_parser};
use rand::RngExt;
use ttt_protocol::internal::Name;
use ttt_protocol::wire::{Seek, Welcome};

use super::bot::{Bot, choose_player, games_at_once, variant_of_tournament};
use super::flags::{ResultsFlag, SeedFlag, VariantFlag};
use super::line_mode::LineMode;
use super::load_flags::LoadFlags;
use super::seek_flags::SeekFlags;
use super::server_flags::ServerFlags;
use crate::console::prompt;
use crate::online::{Goal, Session};
use crate::player::PlayerArgument;
use crate::screen;
use crate::signals::StopSignals;

const FOR_BOTS: &str = "With --bot";

#[derive(clap::Args)]
#[command(group(ArgGroup::new("player").args(["human", "bot"]).required(true)))]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub struct Play {
    /// Play on a server yourself
    #[arg(long, conflicts_with_all = ["results", "function", "adapter", "confine", "no_confine"])]
    human: bool,
    /// Let a bot play on a server: a level, a file of your own, or `codingame:FILE` [default:
    /// perfect, or hard in Ultimate]
    #[arg(long, value_name = "PLAYER", num_args = 0..=1, value_parser = PlayerArgument::parse_bot)]
    #[expect(clippy::option_option, reason = "it is clap's way to say that the value is optional")]
    bot: Option<Option<PlayerArgument>>,
    /// With --human: line by line, without the full screen
    #[arg(long, conflicts_with = "bot")]
    plain: bool,
    /// The name to play under [default: your login name]
    #[arg(long, value_parser = Name::choose)]
    name: Option<Name>,
    #[command(flatten, next_help_heading = "Finding a game")]
    variant: VariantFlag,
    #[command(flatten)]
    seek: SeekFlags,
    /// Play in the tournament with this code, to its end
    #[arg(long, value_name = "CODE")]
    #[arg(conflicts_with_all = ["games", "stay", "room", "side", "vs", "clock"])]
    join: Option<String>,
    #[command(flatten, next_help_heading = "Connecting")]
    server: ServerFlags,
    /// Play this many games, one after another
    #[arg(long, value_name = "N", conflicts_with = "human", value_parser = value_parser!(u64).range(1..))]
    #[arg(help_heading = FOR_BOTS)]
    games: Option<u64>,
    /// Play all comers until stopped
    #[arg(long, conflicts_with_all = ["human", "games", "vs"])]
    #[arg(help_heading = FOR_BOTS)]
    stay: bool,
    /// With --stay: play at most this many games at a time
    #[arg(long, value_name = "N", requires = "stay", conflicts_with_all = ["human", "games", "vs"])]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    #[arg(help_heading = FOR_BOTS)]
    at_once: Option<u32>,
    /// Print each result as one line of JSON
    #[arg(long, conflicts_with = "human")]
    #[arg(help_heading = FOR_BOTS)]
    json: bool,
    #[command(flatten, next_help_heading = FOR_BOTS)]
    seed: SeedFlag,
    #[command(flatten)]
    results: ResultsFlag,
    #[command(flatten)]
    load: LoadFlags,
}

impl Play {
    pub async fn run(self) -> anyhow::Result<()> {
        let mut seek = self.seek.seek(self.variant.get())?;
        seek.at_once = self.at_once;
        let mut stop = StopSignals::listen()?;
        match &self.bot {
            Some(argument) => self.run_bot(argument.as_ref(), seek, &mut stop).await,
            None => self.run_human(seek, &mut stop).await,
        }
    }

    async fn run_human(&self, seek: Seek, stop: &mut StopSignals) -> anyhow::Result<()> {
        let joining = async {
            if let (Some(code), Some(variant)) = (&self.join, self.variant.chosen) {
                variant_of_tournament(&self.server, code, Some(variant)).await?;
            }
            self.server.connect_with_name(self.name.clone(), None).await
        };
        let Some(joined) = stop.unless_requested(joining).await else { return Ok(()) };
        let (link, welcome) = joined?;
        let goal = if prompt::is_interactive() { Goal::Person } else { Goal::Script };
        let level = seek.house_level();
        let session = self.session(goal, seek, &welcome)?;
        if self.plain || !screen::is_available() {
            LineMode::new(link, session).run(stop).await
        } else {
            screen::run_play(link, session, level, stop).await
        }
    }

    async fn run_bot(
        &self,
        argument: Option<&PlayerArgument>,
        mut seek: Seek,
        stop: &mut StopSignals,
    ) -> anyhow::Result<()> {
        let prepare = async {
            let variant = match &self.join {
                Some(code) => {
                    variant_of_tournament(&self.server, code, self.variant.chosen).await?
                }
                None => self.variant.get(),
            };
            let chosen = choose_player(argument, variant)?;
            let mut options = self.load.options(variant, chosen.spec.file()).await?;
            options.tells_results = self.results.is_given;
            // A server gives no extra time for a first move.
            let player = chosen.load_and_start_up(&options, self.seed.rng().random()).await?;
            let (link, welcome) =
                self.server.connect_with_name(self.name.clone(), Some(player.name())).await?;
            if self.stay {
                seek.at_once = games_at_once(&chosen.spec, seek.at_once, &welcome)?;
            }
            let session = self.session(self.bot_goal(), seek, &welcome)?;
            anyhow::Ok((Bot::new(link, session, self.json), player))
        };
        let Some(prepared) = stop.unless_requested(prepare).await else { bail!("stopped") };
        let (bot, player) = prepared?;
        bot.run(player, stop).await
    }

    fn session(&self, goal: Goal, seek: Seek, welcome: &Welcome) -> anyhow::Result<Session> {
        Ok(match &self.join {
            Some(code) => Session::entering(goal, code.clone(), welcome)?,
            None => Session::new(goal, seek, welcome)?,
        })
    }

    fn bot_goal(&self) -> Goal {
        if self.join.is_some() {
            Goal::Tournament
        } else if self.stay {
            Goal::Stay
        } else {
            self.games.map_or(Goal::OneOpponent, Goal::Games)
        }
    }
}
