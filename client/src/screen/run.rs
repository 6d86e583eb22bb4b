//! The loops of the full screen: draw, wait for something to happen, and hand it on.

use std::env;
use std::io::{self, IsTerminal};
use std::time::Instant;

use tokio::time::sleep_until;
use ttt_protocol::internal::{AnyLevel, AnyMoves, Ending};
use ttt_protocol::wire::{GameId, Variant};

use super::play::PlayScreen;
use super::terminal::{Terminal, reported_size};
use super::watch::WatchScreen;
use crate::console::{print_line, print_result};
use crate::online::{self, Link, Session, Spectator};
use crate::signals::StopSignals;
use crate::tournament_words;

/// Whether a person sits at a terminal that can show the full screen.
pub fn is_available() -> bool {
    let is_dumb = env::var_os("TERM").is_some_and(|term| term == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb && reported_size().is_some()
}

/// Plays until the person leaves or the tournament ends. `level` is the house's level that is
/// chosen at first.
pub async fn run_play(
    mut link: Link,
    mut session: Session,
    level: Option<AnyLevel>,
    stop: &mut StopSignals,
) -> anyhow::Result<()> {
    let mut screen = PlayScreen::new(link.address().clone(), session.variant(), level);
    let playing = play_loop(&mut screen, &mut link, &mut session);
    let played = stop.unless_requested(playing).await.unwrap_or(Ok(()));
    let rank = session.final_entry().map(|entry| tournament_words::entry(entry, session.name()));
    let resigned = online::leave(link, session).await.map(|result| (result.moves, result.ending));
    finish(resigned.or(screen.last_result()), played)?;
    Ok(rank.map_or(Ok(()), print_line)?)
}

/// Shows `game`, or else one running game of `variant` after another, until the person leaves.
pub async fn run_watch(
    link: Link,
    game: Option<GameId>,
    variant: Variant,
    stop: &mut StopSignals,
) -> anyhow::Result<()> {
    let mut screen = WatchScreen::new(link.address().clone(), variant, game.is_none());
    let watching = watch_loop(&mut screen, Spectator::new(link, game, variant));
    let watched = stop.unless_requested(watching).await.unwrap_or(Ok(()));
    finish(screen.last_result(), watched)
}

/// Leaves the last result on the normal screen, also if the loop has ended in an error.
fn finish(
    last_result: Option<(AnyMoves, Ending)>,
    ended: anyhow::Result<()>,
) -> anyhow::Result<()> {
    let printed = last_result.map_or(Ok(()), |(moves, ending)| print_result(moves, ending));
    ended?;
    Ok(printed?)
}

async fn play_loop(
    screen: &mut PlayScreen,
    link: &mut Link,
    session: &mut Session,
) -> anyhow::Result<()> {
    let mut terminal = Terminal::enter()?;
    loop {
        // One message can bring several events, and the scene must not be drawn between them.
        while let Some(event) = session.next_event() {
            screen.on_event(event);
        }
        if session.final_entry().is_some() {
            return Ok(());
        }
        let now = Instant::now();
        terminal.show(screen.scene(session, now))?;
        let next_change = PlayScreen::next_change(session, now);
        tokio::select! {
            event = online::next_event(link, session) => screen.on_event(event?),
            action = terminal.action() => {
                let flow = screen.on_action(action?, session, Instant::now());
                if flow.is_break() {
                    return Ok(());
                }
            }
            () = wait_until(next_change) => {}
        }
    }
}

async fn watch_loop(screen: &mut WatchScreen, mut spectator: Spectator) -> anyhow::Result<()> {
    let mut terminal = Terminal::enter()?;
    loop {
        let now = Instant::now();
        if screen.is_time_to_move_on(now) {
            screen.move_on();
            spectator.watch_newest();
        }
        terminal.show(screen.scene(now))?;
        tokio::select! {
            event = spectator.next() => screen.on_event(event?, Instant::now()),
            action = terminal.action() => {
                let flow = screen.on_action(action?, Instant::now());
                if flow.is_break() {
                    return Ok(());
                }
            }
            () = wait_until(screen.next_change(now)) => {}
        }
    }
}

async fn wait_until(at: Option<Instant>) {
    match at {
        Some(at) => sleep_until(at.into()).await,
        None => std::future::pending().await,
    }
}
