//! `--human` and `--bot`: their flags, and the way to the server.

use anyhow::bail;
use clap::{ArgGroup, value_parser};
use rand::RngExt;
use ttt_protocol::Mark;
use ttt_protocol::internal::{BadName, Name, room_key};
use ttt_protocol::strategy::Level;
use ttt_protocol::wire::Seek;

use super::bot::Bot;
use super::flags::SeedFlag;
use super::line_mode::LineMode;
use super::server_flags::ServerFlags;
use crate::online::{Goal, Session};
use crate::player::Spec;
use crate::screen;
use crate::signals::StopSignals;

#[derive(clap::Args)]
#[command(group(ArgGroup::new("player").args(["human", "bot"]).required(true)))]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub struct Play {
    /// Play on a server yourself
    #[arg(long)]
    human: bool,
    /// With --human: line by line, without the full screen
    #[arg(long, conflicts_with = "bot")]
    plain: bool,
    /// Let a bot play on a server: a level (perfect by default) or a file of your own
    #[arg(long, value_name = "PLAYER", num_args = 0..=1, default_missing_value = "perfect")]
    #[arg(value_parser = Spec::parse_bot)]
    bot: Option<Spec>,
    /// With --bot: play this many games, one after another
    #[arg(long, value_name = "N", conflicts_with = "human", value_parser = value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// With --bot: play all comers until stopped
    #[arg(long, conflicts_with_all = ["human", "games", "vs"])]
    stay: bool,
    /// With --bot: print each result as one line of JSON
    #[arg(long, conflicts_with = "human")]
    json: bool,
    /// Meet only those who name the same room
    #[arg(long, value_name = "ROOM", value_parser = room)]
    room: Option<String>,
    /// Your side, x or o; otherwise it is drawn by lot
    #[arg(long = "as", value_name = "SIDE", value_parser = side)]
    side: Option<Mark>,
    /// Play the server's own bot: first, random, careful, perfect or cunning
    #[arg(long, value_name = "LEVEL")]
    vs: Option<Level>,
    /// The name to play under [default: your login name]
    #[arg(long, value_parser = Name::choose)]
    name: Option<Name>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    server: ServerFlags,
}

impl Play {
    pub async fn run(self) -> anyhow::Result<()> {
        let mut stop = StopSignals::listen()?;
        match &self.bot {
            Some(spec) => self.run_bot(spec, &mut stop).await,
            None => self.run_human(&mut stop).await,
        }
    }

    async fn run_human(&self, stop: &mut StopSignals) -> anyhow::Result<()> {
        let joining = self.server.join(self.name.clone(), None);
        let Some(joined) = stop.unless_requested(joining).await else { return Ok(()) };
        let (link, welcome) = joined?;
        let session = Session::new(Goal::Person, self.seek(), &welcome);
        if self.plain || !screen::is_available() {
            LineMode::new(link, session).run(stop).await
        } else {
            screen::run_play(link, session, self.vs, stop).await
        }
    }

    async fn run_bot(&self, spec: &Spec, stop: &mut StopSignals) -> anyhow::Result<()> {
        let prepare = async {
            let player = spec.load_or_explain(self.seed.rng().random()).await?;
            let joined = self.server.join(self.name.clone(), Some(player.name())).await?;
            anyhow::Ok((player, joined))
        };
        let Some(prepared) = stop.unless_requested(prepare).await else { bail!("stopped") };
        let (player, (link, welcome)) = prepared?;
        let session = Session::new(self.bot_goal(), self.seek(), &welcome);
        Bot::new(link, session, self.json).run(player, stop).await
    }

    fn bot_goal(&self) -> Goal {
        if self.stay { Goal::Stay } else { self.games.map_or(Goal::OneOpponent, Goal::Series) }
    }

    fn seek(&self) -> Seek {
        let mut seek = Seek::default();
        seek.room = self.room.clone().filter(|room| !room.is_empty());
        seek.me = self.side;
        seek.house = self.vs;
        seek
    }
}

fn room(text: &str) -> Result<String, BadName> {
    room_key(text).map(|_| text.trim().to_owned())
}

fn side(text: &str) -> anyhow::Result<Mark> {
    match text {
        "x" | "X" => Ok(Mark::X),
        "o" | "O" => Ok(Mark::O),
        _ => bail!("a side is x, who moves first, or o"),
    }
}
