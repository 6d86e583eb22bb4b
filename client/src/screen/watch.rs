//! The state of a spectator's screen.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use ttt_protocol::Mark;
use ttt_protocol::internal::{AnyMoves, Ending};
use ttt_protocol::wire::Variant;

use super::game_view;
use super::input::Action;
use super::review::Review;
use super::scene::{Body, KeyHint, LobbyView, Scene, StatusText, Tone};
use crate::online::{Address, OnlineGame, SpectatorEvent, Ways};
use crate::wording;

/// How long a result stays before the next game is looked for.
const LINGER: Duration = Duration::from_secs(4);

pub struct WatchScreen {
    address: Address,
    /// That of the games that it waits for.
    variant: Variant,
    /// Whether one game follows another unasked.
    follows: bool,
    /// The running game, as far as it is known.
    live: Option<OnlineGame>,
    /// It stays until there is a running game, and for as long as it is being reviewed.
    finished: Option<(OnlineGame, Review)>,
    next: NextGame,
    is_offline: bool,
}

/// When another game is looked for.
#[derive(Clone, Copy, PartialEq)]
enum NextGame {
    NotYet,
    At(Instant),
    Looking,
}

/// What is on the screen.
enum Shown<'a> {
    Live(&'a OnlineGame),
    Finished(&'a OnlineGame, &'a Review),
    Nothing,
}

impl WatchScreen {
    pub fn new(address: Address, variant: Variant, follows: bool) -> Self {
        Self {
            address,
            variant,
            follows,
            live: None,
            finished: None,
            next: NextGame::NotYet,
            is_offline: false,
        }
    }

    pub fn on_event(&mut self, event: SpectatorEvent, now: Instant) {
        self.is_offline = matches!(event, SpectatorEvent::Reconnecting);
        match event {
            SpectatorEvent::Reconnecting => {
                if let Some(game) = &mut self.live {
                    game.stop_clocks();
                }
            }
            SpectatorEvent::NoGameRunning => self.next = NextGame::Looking,
            SpectatorEvent::Position(position) => {
                self.next = NextGame::NotYet;
                match self.live.as_mut().filter(|game| game.id == position.game) {
                    Some(game) => game.set_position(&position, now),
                    None => self.live = Some(OnlineGame::from_position(&position, now)),
                }
            }
            SpectatorEvent::Over(result) => {
                let Some(mut game) = self.live.take() else { return };
                game.end(&result);
                if !self.is_reviewing() {
                    self.finished = Some((game, Review::new(result.moves)));
                }
                if self.follows {
                    self.next = NextGame::At(now + LINGER);
                }
            }
        }
    }

    pub fn on_action(&mut self, action: Action, now: Instant) -> ControlFlow<()> {
        if matches!(action, Action::Interrupt | Action::Type('q')) {
            return ControlFlow::Break(());
        }
        if matches!(self.shown(), Shown::Finished(..))
            && let Some((_, review)) = &mut self.finished
        {
            if action == Action::Type('n') {
                review.close();
                self.follows = true;
                if self.live.is_none() && self.next != NextGame::Looking {
                    self.next = NextGame::At(now);
                }
            } else {
                review.on_action(action);
            }
        }
        ControlFlow::Continue(())
    }

    pub fn is_time_to_move_on(&self, now: Instant) -> bool {
        matches!(self.next, NextGame::At(at) if at <= now)
    }

    /// Takes note that another game is being looked for.
    pub fn move_on(&mut self) {
        self.next = NextGame::Looking;
    }

    /// When there will be something to do, though nothing has happened.
    pub fn next_change(&self, now: Instant) -> Option<Instant> {
        match self.next {
            NextGame::At(at) => Some(at),
            NextGame::NotYet | NextGame::Looking => game_view::next_tick(self.live.as_ref()?, now),
        }
    }

    /// The result that is on the screen.
    pub fn last_result(&self) -> Option<(AnyMoves, Ending)> {
        let Shown::Finished(game, _) = self.shown() else { return None };
        game.moves().zip(game.ending)
    }

    pub fn scene(&self, now: Instant) -> Scene {
        let mut scene = match self.shown() {
            Shown::Live(game) => self.game_scene(game, None, now),
            Shown::Finished(game, review) => self.game_scene(game, Some(review), now),
            Shown::Nothing => self.lobby(),
        };
        let needs_server = match self.shown() {
            Shown::Finished(_, review) => !review.is_open() && self.next == NextGame::Looking,
            Shown::Live(_) | Shown::Nothing => true,
        };
        if self.is_offline && needs_server {
            scene.status = StatusText::reconnecting();
        }
        scene
    }

    /// A review is never interrupted. Otherwise a running game comes before a finished one.
    fn shown(&self) -> Shown<'_> {
        match (&self.live, &self.finished) {
            (Some(game), _) if !self.is_reviewing() => Shown::Live(game),
            (_, Some((game, review))) => Shown::Finished(game, review),
            (_, None) => Shown::Nothing,
        }
    }

    fn is_reviewing(&self) -> bool {
        self.finished.as_ref().is_some_and(|(_, review)| review.is_open())
    }

    fn game_scene(&self, game: &OnlineGame, review: Option<&Review>, now: Instant) -> Scene {
        let mut view = game_view::view(game, Mark::X, now);
        let mut keys = Vec::new();
        if let Some(review) = review {
            review.show_in(&mut view);
            keys = review.keys();
            keys.push(KeyHint::letter("n", "next live game"));
        }
        keys.push(KeyHint::QUIT);
        Scene {
            place: self.place(format!("watching game {}", game.id), game.board.variant()),
            status: review.and_then(Review::status).unwrap_or_else(|| self.status(game)),
            body: Body::Game(Box::new(view)),
            keys,
        }
    }

    fn place(&self, doing: String, variant: Variant) -> Vec<String> {
        let game = wording::unusual_game(variant).map(String::from);
        game.into_iter().chain([doing, self.address.to_string()]).collect()
    }

    fn status(&self, game: &OnlineGame) -> StatusText {
        if let Some(mark) = game.side_to_move() {
            let thinking = game_view::thinking(game, mark);
            return StatusText::new(Tone::Side(mark), format!("{mark} to move"), thinking);
        }
        let mut status = game_view::result(game, None);
        if self.next == NextGame::Looking {
            status.prompt = "Waiting for the next game…".into();
        }
        status
    }

    fn lobby(&self) -> Scene {
        let mut status = StatusText::new(Tone::Neutral, "Looking…", "");
        let mut lobby = LobbyView::default();
        if self.next == NextGame::Looking {
            status = StatusText::new(
                Tone::Neutral,
                "No game is running",
                "The next one will show here.",
            );
            let Ways { page, person, .. } = Ways::to_play(self.variant, &self.address);
            lobby.heading = "Start one";
            lobby.ways = vec![("in a browser", page), ("in a terminal", person)];
        }
        let place = self.place("watching".into(), self.variant);
        Scene { place, status, body: Body::Lobby(lobby), keys: vec![KeyHint::QUIT] }
    }
}
