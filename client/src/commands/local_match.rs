//! `match`: two players against each other, without a server.

use std::time::Duration;

use anyhow::Context;
use rand::RngExt;
use ttt_protocol::internal::{AnyMoves, ByMark, Ending};
use ttt_protocol::wire::{GameId, Kind};

use super::flags::{MoveTimeFlag, ResultsFlag, SeedFlag, VariantFlag};
use super::load_flags::LoadFlags;
use super::two_players::TwoPlayers;
use super::values::duration;
use crate::arena::local_game::LocalGame;
use crate::console::{self, BOLD, Diagram, print_line};
use crate::escape::{escape, escape_lines};
use crate::player::{Player, PlayerArgument};
use crate::report::GameRow;
use crate::signals::StopSignals;
use crate::wording;

const STOPPED: &str = "the match was stopped";

/// Play two players against each other, without a server
#[derive(clap::Args)]
#[command(after_help = "\
In a single game, what a bot prints beside its answers goes to stderr.

Examples:
  ttt-client match human perfect
  ttt-client match cunning random --games 1000
  ttt-client match careful random --delay 500ms
  ttt-client match human hard --variant ultimate
  ttt-client match codingame:./bot medium --variant ultimate
  ttt-client match learner.py random --games 10000 --results")]
pub struct Match {
    /// Who plays X: `human`, a level, a file of your own, or `codingame:FILE`. `NAME=PLAYER` names it
    #[arg(value_name = "PLAYER")]
    x: PlayerArgument,
    /// Who plays O
    #[arg(value_name = "PLAYER")]
    o: PlayerArgument,
    #[command(flatten)]
    variant: VariantFlag,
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
    results: ResultsFlag,
    #[command(flatten)]
    load: LoadFlags,
}

impl Match {
    pub async fn run(self) -> anyhow::Result<()> {
        if self.json {
            console::keep_stdout_for_json();
        }
        let mut stop = StopSignals::listen()?;
        let (names, players) = stop.unless_requested(self.load()).await.context(STOPPED)??;
        let played = stop.unless_requested(self.play(&names, players.as_ref())).await;
        tokio::join!(players.x.finish(), players.o.finish());
        played.context(STOPPED)?
    }

    /// The players, with a name of its own for each.
    async fn load(&self) -> anyhow::Result<(ByMark<String>, ByMark<Player>)> {
        let mut rng = self.seed.rng();
        let two =
            TwoPlayers::new([&self.x, &self.o], &self.variant, &self.results, &self.load).await?;
        let [x, o] = &two.players;
        let (x, o) = tokio::try_join!(
            x.load_or_explain(&two.options, rng.random()),
            o.load_or_explain(&two.options, rng.random())
        )?;
        let mut names = ByMark { x: x.name().to_owned(), o: o.name().to_owned() };
        two.tell_apart([&mut names.x, &mut names.o]);
        Ok((names, ByMark { x, o }))
    }

    async fn play(&self, names: &ByMark<String>, players: ByMark<&Player>) -> anyhow::Result<()> {
        let no_moves = AnyMoves::none(self.variant.get());
        let has_human = players.into_iter().any(|player| player.kind() == Kind::Human);
        let mut wins = ByMark::<u64>::default();
        let mut draws = 0_u64;
        for number in 1..=self.games {
            let mut game =
                LocalGame::begin(GameId(number), players, no_moves, self.move_time.chosen).await?;
            let ending = self.play_to_the_end(&mut game).await?;
            match ending.winner {
                Some(winner) => wins[winner] += 1,
                None => draws += 1,
            }
            self.show(names, game.moves(), ending, has_human)?;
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
            let ending = game.step().await;
            // The prints of many games would bury their results.
            if self.games == 1 && !game.last_output().is_empty() {
                console::note(escape_lines(game.last_output()));
            }
            if let Some(ending) = ending {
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

    fn show(
        &self,
        names: &ByMark<String>,
        moves: AnyMoves,
        ending: Ending,
        has_human: bool,
    ) -> std::io::Result<()> {
        if self.json {
            return console::print_json(&GameRow::new(&names.x, &names.o, moves, ending));
        }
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
