//! Watching one game, or one after another.

use std::time::Duration;

use anyhow::bail;
use tokio::time::{Instant, timeout_at};
use ttt_protocol::internal::{AnyGameOver, AnyMessage, AnyPosition};
use ttt_protocol::wire::{ClientMessage, Code, GameId, GamesQuery, ServerMessage, Variant};

use super::link::{Link, LinkEvent, RECONNECT_PATIENCE};

/// The server does not announce new games, so it is asked this often.
const LOOK_AGAIN: Duration = Duration::from_millis(500);

pub struct Spectator {
    link: Link,
    target: Target,
    /// That of the games that are looked for: the last one's, once one has been seen.
    variant: Variant,
}

/// What is being watched, or looked for.
#[derive(Clone, Copy)]
enum Target {
    Game(GameId),
    /// The server has been asked for the newest running game.
    Newest,
    /// No game was running, and the server is asked again then.
    NewestAt(Instant),
    Nothing,
}

#[derive(Clone, Debug)]
pub enum SpectatorEvent {
    NoGameRunning,
    /// The game as it stands: once at first, and after each move. A finished game has just the one.
    Position(AnyPosition),
    /// Nothing more is seen until [`Spectator::watch_newest`].
    Over(AnyGameOver),
    Reconnecting,
}

impl Spectator {
    /// Watches `game`, or else the newest running one of `variant`.
    pub fn new(link: Link, game: Option<GameId>, variant: Variant) -> Self {
        let mut spectator = Self { link, target: Target::Nothing, variant };
        spectator.turn_to(game.map_or(Target::Newest, Target::Game));
        spectator
    }

    /// Goes on to another game, once the last is over.
    pub fn watch_newest(&mut self) {
        self.turn_to(Target::Newest);
    }

    /// A call that is dropped loses nothing.
    pub async fn next(&mut self) -> anyhow::Result<SpectatorEvent> {
        loop {
            match self.receive().await? {
                LinkEvent::Message(message, _) => {
                    if let Some(event) = self.on_message(message)? {
                        return Ok(event);
                    }
                }
                LinkEvent::Unreadable(why) => bail!(why),
                LinkEvent::Lost { .. } => return Ok(SpectatorEvent::Reconnecting),
                LinkEvent::Restored(_) => self.turn_to(self.target),
            }
        }
    }

    /// Waits for the link, and meanwhile asks for the newest game if it is time to.
    async fn receive(&mut self) -> anyhow::Result<LinkEvent> {
        if let Target::NewestAt(at) = self.target {
            match timeout_at(at, self.link.receive(RECONNECT_PATIENCE)).await {
                Ok(received) => return received,
                Err(_elapsed) => self.watch_newest(),
            }
        }
        self.link.receive(RECONNECT_PATIENCE).await
    }

    fn on_message(&mut self, message: AnyMessage) -> anyhow::Result<Option<SpectatorEvent>> {
        match message {
            AnyMessage::Position(position) => {
                self.variant = position.moves.variant();
                Ok(Some(SpectatorEvent::Position(position)))
            }
            AnyMessage::GameOver(result) => {
                self.turn_to(Target::Nothing);
                Ok(Some(SpectatorEvent::Over(result)))
            }
            AnyMessage::Games { games, .. } => {
                if let Some(newest) = games.first() {
                    self.turn_to(Target::Game(newest.game));
                    Ok(None)
                } else {
                    self.turn_to(Target::NewestAt(Instant::now() + LOOK_AGAIN));
                    Ok(Some(SpectatorEvent::NoGameRunning))
                }
            }
            // When the server stops, the loss of the connection follows, and tells of it.
            AnyMessage::Other(ServerMessage::Error(problem))
                if problem.code != Code::ShuttingDown =>
            {
                Err(problem.into())
            }
            _ => Ok(None),
        }
    }

    fn turn_to(&mut self, target: Target) {
        self.target = target;
        match target {
            Target::Game(game) => self.link.send(&ClientMessage::watch(game)),
            Target::Newest => {
                let mut query = GamesQuery::default();
                query.variant = Some(self.variant);
                query.live = Some(true);
                query.limit = Some(1);
                self.link.send(&ClientMessage::Games(query));
            }
            Target::NewestAt(_) | Target::Nothing => {}
        }
    }
}
