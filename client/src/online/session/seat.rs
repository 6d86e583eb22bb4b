//! A session's seat in one game.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ttt_protocol::Mark;
use ttt_protocol::internal::{AnyGameOver, AnyLevel, AnySquare, AnyStart, ByMark, Turn};
use ttt_protocol::wire::{ClientMessage, Kind, Profile};

use super::event::{GameResult, OpenTurn};
use super::output::Output;
use crate::online::game::OnlineGame;

/// A front end may read it. Only the session changes it.
pub struct HeldSeat {
    pub game: OnlineGame,
    pub me: Mark,
    /// The turn that has no answer yet.
    pub open_turn: Option<OpenTurn>,
    /// An older server does not tell a player its own rating.
    pub knows_own_rating: bool,
    /// The opponent's level, if it is the house.
    pub(super) house: Option<AnyLevel>,
    pub(super) has_resigned: bool,
    opponent_time: Option<Duration>,
    /// The code of its tournament.
    tournament: Option<Arc<str>>,
    /// The server offers a rematch only to a connection that holds the seat when the game ends.
    is_on_this_connection: bool,
}

impl HeldSeat {
    /// `own` stands in for this player where the server does not describe it.
    pub(super) fn new(start: &AnyStart, own: Profile, now: Instant) -> Self {
        let players = ByMark::seen_from(start.me, own, start.opponent.clone());
        let mut seat = Self {
            game: OnlineGame::new(start.game, start.board.variant(), players),
            me: start.me,
            open_turn: None,
            knows_own_rating: start.you.is_some(),
            house: start.house_level(),
            has_resigned: false,
            opponent_time: None,
            tournament: start.tournament.clone(),
            is_on_this_connection: true,
        };
        seat.on_start(start, now);
        seat
    }

    pub fn opponent(&self) -> &Profile {
        &self.game.players[self.me.other()]
    }

    pub fn opponent_is_away(&self) -> bool {
        self.game.is_away(self.me.other())
    }

    /// Takes the server's word for how the game stands. That takes back a move which was lost.
    pub(super) fn on_start(&mut self, start: &AnyStart, now: Instant) {
        self.is_on_this_connection = true;
        self.game.set_present();
        self.game.set_score(start.score);
        self.opponent_time = start.opponent_ms.map(Duration::from_millis);
        self.game.players[self.me.other()] = start.opponent.clone();
        if let Some(own) = &start.you {
            self.game.players[self.me] = own.clone();
        }
        match start.moves {
            Some(moves) => self.game.set_moves(moves),
            None => self.game.set_board(start.board),
        }
        self.game.set_clock(start.time_ms.map(Duration::from_millis), now);
    }

    /// Opens a turn, unless the invitation was on its way while this side resigned.
    pub(super) fn on_invitation(&mut self, turn: Turn, now: Instant) {
        if self.has_resigned {
            return;
        }
        self.game.set_board(turn.board);
        self.game.set_clock(turn.time, now);
        self.open_turn = Some(OpenTurn { game: self.game.id, turn, since: now });
    }

    pub(super) fn resign(&mut self, output: &mut Output) {
        if !self.has_resigned {
            self.has_resigned = true;
            self.open_turn = None;
            output.send(ClientMessage::resign(self.game.id));
        }
    }

    /// Whether a move or a resignation may have reached the server after this end.
    pub(super) fn may_have_crossed(&self, over: &AnyGameOver) -> bool {
        self.has_resigned || self.game.board.ply() > over.board.ply()
    }

    /// Ends the game, and returns what the front end is told of it.
    pub(super) fn on_game_over(&mut self, over: &AnyGameOver, line: String) -> GameResult {
        self.game.end(over);
        self.open_turn = None;
        GameResult {
            game: over.game,
            me: self.me,
            opponent: self.opponent().clone(),
            moves: over.moves,
            ending: over.ending(),
            score: self.game.score,
            line,
        }
    }

    /// A legal move gets no reply, so it is shown at once, and the opponent's clock starts.
    pub(super) fn on_own_move(&mut self, square: AnySquare, now: Instant) {
        self.open_turn = None;
        if let Ok(board) = self.game.board.play(square) {
            self.game.set_board(board);
            self.game.set_clock(self.opponent_time, now);
        }
    }

    pub(super) fn on_connection_lost(&mut self) {
        self.is_on_this_connection = false;
        self.open_turn = None;
        self.game.stop_clocks();
    }

    /// Whether the server offers this connection a rematch when the game ends.
    pub(super) fn is_offered_a_rematch(&self) -> bool {
        let has_human = self.game.players.find(|player| player.kind == Kind::Human).is_some();
        has_human && self.is_on_this_connection && self.tournament.is_none()
    }
}
