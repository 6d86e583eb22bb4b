//! `match`: two players against each other, without a server.

use std::time::Duration;

use anyhow::Context;
use rand::RngExt;
use ttt_protocol::internal::{AnyMoves, ByMark, Ending};
use ttt_protocol::wire::{GameId, Variant};

use super::flags::{MoveTimeFlag, SeedFlag, duration};
use super::load_flags::LoadFlags;
use super::names::rename_clashes;
use crate::arena::Entry;
use crate::arena::local_game::LocalGame;
use crate::console::{self, BOLD, Diagram, print_line};
use crate::escape::escape;
use crate::player::{Player, Spec};
use crate::report::GameRow;
use crate::signals::StopSignals;
use crate::wording;

const STOPPED: &str = "the match was stopped";

/// Play two players against each other, without a server
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ttt-client match human perfect
  ttt-client match cunning random --games 1000
  ttt-client match careful random --delay 500ms")]
pub struct Match {
    /// Who plays X: `human`, a level, or a file of your own
    #[arg(value_name = "PLAYER")]
    x: Spec,
    /// Who plays O
    #[arg(value_name = "PLAYER")]
    o: Spec,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    #[command(flatten)]
    seed: SeedFlag,
    /// Show each move, and pause this long after it
    #[arg(long, value_name = "TIME", value_parser = duration)]
    delay: Option<Duration>,
    #[command(flatten)]
    move_time: MoveTimeFlag,
    /// Print each game as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    load: LoadFlags,
}

impl Match {
    pub async fn run(self) -> anyhow::Result<()> {
        if self.json {
            console::keep_stdout_for_json();
        }
        let mut stop = StopSignals::listen()?;
        let (x, o) = stop.unless_requested(self.load()).await.context(STOPPED)??;
        let played = stop.unless_requested(self.play(&x, &o)).await;
        tokio::join!(x.finish(), o.finish());
        played.context(STOPPED)?
    }

    async fn load(&self) -> anyhow::Result<(Player, Player)> {
        let mut rng = self.seed.rng();
        let options = self.load.options(self.x.file().into_iter().chain(self.o.file())).await?;
        tokio::try_join!(
            self.x.load_or_explain(&options, rng.random()),
            self.o.load_or_explain(&options, rng.random())
        )
    }

    async fn play(&self, x: &Player, o: &Player) -> anyhow::Result<()> {
        let mut names = ByMark { x: x.name().to_owned(), o: o.name().to_owned() };
        let entries = [&self.x, &self.o].map(|spec| Entry::Player(spec.clone()));
        rename_clashes(entries.iter().zip([&mut names.x, &mut names.o]));

        let mut wins = ByMark::<u64>::default();
        let mut draws = 0_u64;
        for number in 1..=self.games {
            let players = ByMark { x, o };
            let mut game = LocalGame::begin(
                GameId(number),
                players,
                AnyMoves::none(Variant::Classic),
                self.move_time.chosen,
            )
            .await?;
            let ending = self.play_to_the_end(&mut game).await?;
            match ending.winner {
                Some(winner) => wins[winner] += 1,
                None => draws += 1,
            }
            self.show(&names, game.moves(), ending)?;
            if let Some((offence, winner)) = game.offence().zip(ending.winner) {
                console::warn(format_args!("{}: {offence}", escape(&names[winner.other()])));
            }
            if game.was_quit() {
                break;
            }
        }
        if self.games > 1 && !self.json {
            let ByMark { x, o } = names.as_ref().map(|name| escape(name));
            print_line(format_args!(
                "{BOLD}{x} won {}, {o} won {}, {draws} drawn{BOLD:#}",
                wins.x, wins.o
            ))?;
        }
        Ok(())
    }

    async fn play_to_the_end(&self, game: &mut LocalGame<'_>) -> anyhow::Result<Ending> {
        loop {
            if let Some(ending) = game.step().await {
                return Ok(ending);
            }
            if let Some(delay) = self.delay {
                if !self.json {
                    print_line(format_args!("\n{}", Diagram::after(game.moves())))?;
                }
                tokio::time::sleep(delay).await;
            }
        }
    }

    fn show(&self, names: &ByMark<String>, moves: AnyMoves, ending: Ending) -> std::io::Result<()> {
        if self.json {
            return console::print_json(&GameRow::new(&names.x, &names.o, moves, ending));
        }
        let has_human = self.x == Spec::Human || self.o == Spec::Human;
        if self.games == 1 || self.delay.is_some() || has_human {
            print_line(format_args!("\n{}", Diagram::after(moves)))?;
        }
        let ending = wording::ending(ending);
        print_line(format_args!(
            "{ending}. X {}, O {}: {moves}",
            escape(&names.x),
            escape(&names.o)
        ))
    }
}
