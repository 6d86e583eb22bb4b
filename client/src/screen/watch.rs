//! The state of a spectator's screen.

use std::ops::ControlFlow;
use std::time::Duration;

use tokio::time::Instant;
use ttt_protocol::Mark;
use ttt_protocol::wire::GameOver;

use super::game::Game;
use super::input::Action;
use super::review::Review;
use super::scene::{Body, Key, Lobby, Scene, Status, Tone};
use crate::online::{Address, Sight};

/// How long a result stays before the next game is looked for.
const LINGER: Duration = Duration::from_secs(4);

pub struct Watch {
    address: Address,
    /// Whether one game follows another unasked.
    follows: bool,
    /// The running game, as far as it is known.
    live: Option<Game>,
    /// It stays until there is a running game, and for as long as it is being reviewed.
    finished: Option<(Game, Review)>,
    next: Next,
    is_offline: bool,
}

/// When another game is looked for.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    NotYet,
    At(Instant),
    Looking,
}

impl Watch {
    pub fn new(address: Address, follows: bool) -> Self {
        Self { address, follows, live: None, finished: None, next: Next::NotYet, is_offline: false }
    }

    pub fn see(&mut self, sight: Sight, now: Instant) {
        self.is_offline = matches!(sight, Sight::Reconnecting);
        match sight {
            Sight::Reconnecting => self.live.iter_mut().for_each(Game::stop_clock),
            Sight::Idle => self.next = Next::Looking,
            Sight::Position(position) => {
                self.next = Next::NotYet;
                match self.live.as_mut().filter(|game| game.id == position.game) {
                    Some(game) => game.see(&position, now),
                    None => self.live = Some(Game::at(&position, now)),
                }
            }
            Sight::Over(result) => {
                let Some(mut game) = self.live.take() else { return };
                game.end(result);
                if self.reviewed().is_none() {
                    self.finished = Some((game, Review::new(result.moves)));
                }
                if self.follows {
                    self.next = Next::At(now + LINGER);
                }
            }
        }
    }

    pub fn act(&mut self, action: Action, now: Instant) -> ControlFlow<()> {
        if matches!(action, Action::Interrupt | Action::Type('q')) {
            return ControlFlow::Break(());
        }
        if self.shown_finished().is_some()
            && let Some((_, review)) = &mut self.finished
        {
            if action == Action::Type('n') {
                review.act(Action::Escape);
                self.follows = true;
                if self.live.is_none() && self.next != Next::Looking {
                    self.next = Next::At(now);
                }
            } else {
                review.act(action);
            }
        }
        ControlFlow::Continue(())
    }

    /// Whether to look for another game now. It says so once.
    pub fn moves_on(&mut self, now: Instant) -> bool {
        let is_time = matches!(self.next, Next::At(at) if at <= now);
        if is_time {
            self.next = Next::Looking;
        }
        is_time
    }

    /// When there will be something to do, though nothing has happened.
    pub fn next_change(&self, now: Instant) -> Option<Instant> {
        match self.next {
            Next::At(at) => Some(at),
            Next::NotYet | Next::Looking => self.live.as_ref()?.next_tick(now),
        }
    }

    pub fn result(&self) -> Option<GameOver> {
        self.shown_finished()?.0.result
    }

    pub fn scene(&self, now: Instant) -> Scene {
        let mut scene = match (self.shown_finished(), &self.live) {
            (Some((game, review)), _) => self.table(game, Some(review), now),
            (None, Some(game)) => self.table(game, None, now),
            (None, None) => self.lobby(),
        };
        let needs_server = self.shown_finished().is_none() || self.next == Next::Looking;
        if self.is_offline && needs_server && self.reviewed().is_none() {
            scene.status = Status::reconnecting();
        }
        scene
    }

    fn reviewed(&self) -> Option<&(Game, Review)> {
        self.finished.as_ref().filter(|(_, review)| review.is_open())
    }

    fn shown_finished(&self) -> Option<&(Game, Review)> {
        self.reviewed().or(self.finished.as_ref().filter(|_| self.live.is_none()))
    }

    fn table(&self, game: &Game, review: Option<&Review>, now: Instant) -> Scene {
        let (mut table, mut keys) = (game.table(Mark::X, now), Vec::new());
        if let Some(review) = review {
            review.mark(&mut table);
            keys = review.keys();
            keys.push(Key::letter("n", "next live game"));
        }
        keys.push(Key::QUIT);
        Scene {
            place: vec![format!("watching game {}", game.id), self.address.to_string()],
            status: review.and_then(Review::status).unwrap_or_else(|| self.status(game)),
            body: Body::Table(Box::new(table)),
            keys,
        }
    }

    fn status(&self, game: &Game) -> Status {
        if let Some(mut verdict) = game.verdict(None) {
            if self.next == Next::Looking {
                verdict.prompt = "Waiting for the next game…";
            }
            return verdict;
        }
        let Some(mark) = game.turn() else { return Status::new(Tone::Calm, "Game over", "") };
        Status::new(Tone::Side(mark), format!("{mark} to move"), game.thinking(mark))
    }

    fn lobby(&self) -> Scene {
        let (mut status, mut lobby) = (Status::new(Tone::Calm, "Looking…", ""), Lobby::default());
        if self.next == Next::Looking {
            status = Status::new(Tone::Calm, "No game is running", "The next one will show here.");
            lobby.heading = "Start one";
            lobby.ways = vec![
                ("in a browser", self.address.page(None)),
                ("in a terminal", self.address.command("--human", None)),
            ];
        }
        let place = vec!["watching".into(), self.address.to_string()];
        Scene { place, status, body: Body::Lobby(lobby), keys: vec![Key::QUIT] }
    }
}
