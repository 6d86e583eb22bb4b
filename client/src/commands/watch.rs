//! `watch`: a game on a server, line by line or in the full screen.

use std::io;

use ttt_protocol::internal::{AnyPosition, Step, review};
use ttt_protocol::wire::GameId;
use ttt_protocol::{Mark, Moves};

use super::flags::VariantFlag;
use super::server_flags::ServerFlags;
use crate::console::{self, BOLD, Diagram, print_line};
use crate::online::{Link, Spectator, SpectatorEvent, check_variant};
use crate::screen;
use crate::signals::StopSignals;
use crate::wording;

/// Follow a running game, or replay a finished one with its blunders marked
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ttt-client watch                     the newest running game, then the next
  ttt-client watch --variant ultimate  the same among the games of Ultimate
  ttt-client watch 12                  game 12; `ttt-client history` lists them")]
pub struct Watch {
    /// The game's number
    game: Option<u64>,
    /// Line by line, without the full screen
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    variant: VariantFlag,
    #[command(flatten)]
    server: ServerFlags,
}

impl Watch {
    pub async fn run(self) -> anyhow::Result<()> {
        let mut stop = StopSignals::listen()?;
        let Some(connected) = stop.unless_requested(self.server.connect_as_guest()).await else {
            return Ok(());
        };
        let (link, welcome) = connected?;
        check_variant(self.variant.get(), &welcome)?;
        if self.plain || !screen::is_available() {
            stop.unless_requested(self.watch(link)).await.unwrap_or(Ok(()))
        } else {
            screen::run_watch(link, self.game.map(GameId), self.variant.get(), &mut stop).await
        }
    }

    async fn watch(&self, link: Link) -> anyhow::Result<()> {
        let mut spectator = Spectator::new(link, self.game.map(GameId), self.variant.get());
        let mut shown = None;
        let mut told_idle = false;
        loop {
            match spectator.next().await? {
                SpectatorEvent::NoGameRunning if told_idle => {}
                SpectatorEvent::NoGameRunning => {
                    told_idle = true;
                    console::note("No game is running; waiting for one.");
                }
                SpectatorEvent::Reconnecting => console::note(wording::RECONNECTING),
                SpectatorEvent::Position(position) => {
                    show_moves(&position, shown)?;
                    shown = Some(position.moves.len());
                }
                SpectatorEvent::Over(result) => {
                    if let Some(solved) = result.moves.classic() {
                        show_blunders(solved)?;
                    }
                    print_line(format_args!(
                        "\n{BOLD}{}.{BOLD:#}",
                        wording::ending(result.ending())
                    ))?;
                    if self.game.is_some() {
                        return Ok(());
                    }
                    print_line("")?;
                    shown = None;
                    told_idle = false;
                    spectator.watch_newest();
                }
            }
        }
    }
}

/// Prints the moves that follow those `shown` already, and the players if nothing was.
fn show_moves(position: &AnyPosition, shown: Option<usize>) -> io::Result<()> {
    if shown.is_none() {
        let x = wording::name_and_rating(&position.x);
        let o = wording::name_and_rating(&position.o);
        print_line(format_args!("{BOLD}Game {}: {x} is X, {o} is O.{BOLD:#}", position.game))?;
    }
    let moves = position.moves.squares().zip(Mark::ALL.into_iter().cycle());
    for (number, (square, mark)) in (1..).zip(moves).skip(shown.unwrap_or(0)) {
        print_line(format_args!("\n{number}. {mark} plays {square}."))?;
        print_line(Diagram::so_far(position.moves.first(number)))?;
    }
    Ok(())
}

/// Only for a game that is over: until then, a watcher could pass the better move on to a player.
fn show_blunders(moves: Moves) -> io::Result<()> {
    for (number, step) in (1..).zip(review(moves)) {
        let Some(better) = step.better.first() else { continue };
        let Step { mark, square, .. } = step;
        let effect = wording::blunder(&step);
        print_line(format_args!(
            "\n{number}. {mark} plays {square}, a {BOLD}blunder{BOLD:#} that {effect}; \
             {better} was better."
        ))?;
    }
    Ok(())
}
