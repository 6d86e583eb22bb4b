//! The game that others play in a person's room, while the person waits for a seat.

use std::time::Instant;

use ttt_protocol::internal::{AnyGameOver, AnyPosition};
use ttt_protocol::wire::{ClientMessage, GameId};

use super::event::SessionEvent;
use super::output::Output;
use crate::online::game::OnlineGame;

/// A watch cannot be taken back, so news of any other game is passed over.
#[derive(Default)]
pub(super) struct Watching {
    asked_for: Option<GameId>,
    /// It stays until the first position of the next game has come.
    seen: Option<OnlineGame>,
}

impl Watching {
    pub fn game(&self) -> Option<&OnlineGame> {
        self.seen.as_ref()
    }

    pub fn is_of(&self, game: GameId) -> bool {
        self.asked_for == Some(game)
    }

    pub fn watch(&mut self, game: GameId, output: &mut Output) {
        self.asked_for = Some(game);
        output.send(ClientMessage::watch(game));
    }

    pub fn stop(&mut self, output: &mut Output) {
        self.asked_for = None;
        if self.seen.take().is_some() {
            output.tell(SessionEvent::Changed);
        }
    }

    pub fn on_next_game(&mut self, game: GameId, output: &mut Output) {
        if self.asked_for.is_some() {
            self.watch(game, output);
        }
    }

    pub fn on_position(&mut self, position: &AnyPosition, now: Instant, output: &mut Output) {
        if !self.is_of(position.game) {
            return;
        }
        if let Some(game) = self.seen_mut(position.game) {
            game.set_position(position, now);
            output.tell(SessionEvent::Changed);
            return;
        }
        let game = self.seen.insert(OnlineGame::from_position(position, now));
        output.tell(SessionEvent::Watching { game: game.id, players: game.players.clone() });
    }

    pub fn on_game_over(&mut self, over: &AnyGameOver, output: &mut Output) {
        if let Some(game) = self.seen_mut(over.game) {
            game.end(over);
            output.tell(SessionEvent::Changed);
        }
    }

    pub fn on_connection_lost(&mut self) {
        if let Some(game) = &mut self.seen {
            game.stop_clocks();
        }
    }

    fn seen_mut(&mut self, game: GameId) -> Option<&mut OnlineGame> {
        self.seen.as_mut().filter(|seen| seen.id == game)
    }
}
