//! The full screen, for playing and for watching.
//!
//! ```text
//! keys, clicks ─▶ input::Action ─┐
//!                                ├─▶ Play or Watch ─▶ Scene ─▶ draw
//! the server's events ───────────┘
//! ```
//!
//! [`Play`] and [`Watch`] do no I/O and are told the time. A [`Scene`](scene::Scene) is all that is
//! to be seen, so the terminal is written to only when it differs from the one before.

mod aim;
mod draw;
mod game;
mod input;
mod play;
mod review;
mod scene;
mod terminal;
#[cfg(test)]
mod tests;
mod watch;

use std::env;
use std::io::{self, IsTerminal};

use tokio::time::{Instant, sleep_until};
use ttt_protocol::wire::{ClientMessage, GameId, GameOver, Seek};

use self::play::{Command, Play};
use self::terminal::Terminal;
use self::watch::Watch;
use crate::console::print_result;
use crate::online::{Link, Spectator};
use crate::signals::StopSignals;

/// Whether a person sits at a terminal that can show the full screen.
pub fn is_available() -> bool {
    let is_dumb = env::var_os("TERM").is_some_and(|term| term == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

/// Plays until the person leaves, and resigns what is still running.
pub async fn play(mut link: Link, seek: Seek, stop: &mut StopSignals) -> anyhow::Result<()> {
    let mut play = Play::new(link.name().clone(), link.address().clone(), seek.clone());
    link.take_up_or_seek(seek);
    let outcome = stop.unless_requested(run_play(&mut play, &mut link)).await.unwrap_or(Ok(()));
    part(link.quit().await.or(play.result()), outcome)
}

/// Shows `game`, or else one running game after another, until the person leaves.
pub async fn watch(link: Link, game: Option<GameId>, stop: &mut StopSignals) -> anyhow::Result<()> {
    let mut watch = Watch::new(link.address().clone(), game.is_none());
    let watching = run_watch(&mut watch, Spectator::new(link, game));
    let outcome = stop.unless_requested(watching).await.unwrap_or(Ok(()));
    part(watch.result(), outcome)
}

/// Leaves the last result on the normal screen, also if an error ended the sitting.
fn part(result: Option<GameOver>, outcome: anyhow::Result<()>) -> anyhow::Result<()> {
    let shown = result.as_ref().map_or(Ok(()), |r| print_result(r.moves, r.ending()));
    outcome?;
    Ok(shown?)
}

async fn run_play(play: &mut Play, link: &mut Link) -> anyhow::Result<()> {
    let mut terminal = Terminal::enter()?;
    loop {
        let now = Instant::now();
        terminal.show(play.scene(now))?;
        let command = tokio::select! {
            event = link.next() => play.hear(event?, Instant::now()),
            action = terminal.action() => play.act(action?),
            () = alarm(play.next_change(now)) => None,
        };
        match command {
            None => {}
            Some(Command::Seek(seek)) => link.seek(seek),
            Some(Command::Watch(game)) => link.request(ClientMessage::watch(game)),
            Some(Command::Move(invitation, square)) => link.play(&invitation, square),
            Some(Command::Resign(game)) => link.resign(game),
            Some(Command::Rematch(game)) => link.rematch(game),
            Some(Command::Quit) => return Ok(()),
        }
    }
}

async fn run_watch(watch: &mut Watch, mut spectator: Spectator) -> anyhow::Result<()> {
    let mut terminal = Terminal::enter()?;
    loop {
        let now = Instant::now();
        if watch.moves_on(now) {
            spectator.watch_newest();
        }
        terminal.show(watch.scene(now))?;
        tokio::select! {
            sight = spectator.next() => watch.see(sight?, Instant::now()),
            action = terminal.action() => {
                if watch.act(action?, Instant::now()).is_break() {
                    return Ok(());
                }
            }
            () = alarm(watch.next_change(now)) => {}
        }
    }
}

async fn alarm(at: Option<Instant>) {
    match at {
        Some(at) => sleep_until(at).await,
        None => std::future::pending().await,
    }
}
