//! Watching one game, or one after another.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};
use ttt_protocol::wire::{ClientMessage, GameId, GameOver, GamesQuery, Position, ServerMessage};

use super::{Event, Link};

/// The server does not announce new games, so it is asked this often.
const LOOK_AGAIN: Duration = Duration::from_millis(500);

pub struct Spectator {
    link: Link,
    aim: Aim,
}

#[derive(Clone, Copy)]
enum Aim {
    Game(GameId),
    /// The newest running game; `None` while the question is on its way.
    Newest {
        ask_at: Option<Instant>,
    },
    Nothing,
}

#[derive(Clone, Debug)]
pub enum Sight {
    /// No game is running just now.
    Idle,
    /// The game as it stands: once at first, and after each move. A finished game has just the one.
    Position(Position),
    /// Nothing more is seen until [`Spectator::watch_newest`].
    Over(GameOver),
    Reconnecting,
}

impl Spectator {
    /// Watches `game`, or else the newest running one.
    pub fn new(link: Link, game: Option<GameId>) -> Self {
        let mut spectator = Self { link, aim: Aim::Nothing };
        spectator.aim_at(game.map_or(Aim::Newest { ask_at: None }, Aim::Game));
        spectator
    }

    /// Goes on to another game, once the last is over.
    pub fn watch_newest(&mut self) {
        self.aim_at(Aim::Newest { ask_at: None });
    }

    /// A call that is dropped loses nothing.
    pub async fn next(&mut self) -> anyhow::Result<Sight> {
        loop {
            let ask_at = if let Aim::Newest { ask_at } = self.aim { ask_at } else { None };
            let event = tokio::select! {
                event = self.link.next() => event?,
                () = sleep_until(ask_at.unwrap_or_else(Instant::now)), if ask_at.is_some() => {
                    self.watch_newest();
                    continue;
                }
            };
            match event {
                Event::Reconnecting { .. } => return Ok(Sight::Reconnecting),
                Event::Reconnected => self.aim_at(self.aim),
                Event::Ended { result, .. } => {
                    self.aim = Aim::Nothing;
                    return Ok(Sight::Over(result));
                }
                Event::Message(ServerMessage::Position(now)) => return Ok(Sight::Position(now)),
                Event::Message(ServerMessage::Games { games, .. }) => {
                    let Some(newest) = games.first() else {
                        self.aim = Aim::Newest { ask_at: Some(Instant::now() + LOOK_AGAIN) };
                        return Ok(Sight::Idle);
                    };
                    self.aim_at(Aim::Game(newest.game));
                }
                Event::Message(ServerMessage::Error(problem)) => return Err(problem.into()),
                Event::Message(_) | Event::Abandoned { .. } => {}
            }
        }
    }

    fn aim_at(&mut self, aim: Aim) {
        self.aim = aim;
        match aim {
            Aim::Game(game) => self.link.request(ClientMessage::watch(game)),
            Aim::Newest { ask_at: None } => {
                let mut query = GamesQuery::default();
                (query.live, query.limit) = (Some(true), Some(1));
                self.link.request(ClientMessage::Games(query));
            }
            Aim::Newest { ask_at: Some(_) } | Aim::Nothing => {}
        }
    }
}
