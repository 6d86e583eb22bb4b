//! Who is asked to play again, who agrees, and what follows when nobody does.

use ttt_protocol::wire::{ClientMessage, Code, GameId, Inbox, Problem, RematchRequest, Variant};

use super::event::{Rematch, SessionEvent};
use super::goal::Goal;
use super::last_game::{Basis, LastGame};
use super::output::Output;
use super::seat::HeldSeat;
use super::seeking::Seeking;
use super::session::Session;

impl Session {
    /// What the rematch of a game rests on, once that has ended.
    pub(super) fn basis_of_rematch(&self, seat: &HeldSeat) -> Basis {
        if let Some(level) = seat.house {
            let seek = self.house_seek(seat.game.board.variant(), level, Some(seat.me.other()));
            if self.keeps_series() { Basis::HouseAsked(seek) } else { Basis::HouseSought(seek) }
        } else if self.goal == Goal::Person && self.keeps_series() && seat.game.score.is_some() {
            Basis::Series
        } else {
            Basis::Offer
        }
    }

    /// A person is told, and a bot agrees if it can.
    pub(super) fn on_rematch_wanted(&mut self, game: GameId, variant: Variant) {
        if self.is_leaving || self.entrant.is_some() {
            return;
        }
        match (self.goal, self.is_last_game(game)) {
            (Goal::Stay, _) if variant != self.variant() => self.seeking.decline(&mut self.output),
            // This need not be its last game, since it plays many at once.
            (Goal::Stay, _) => self.agree_unless_full(game),
            (Goal::Person | Goal::Script, true) => {
                self.change_last_game(|last, _, output| last.on_wanted(output));
            }
            // The message does not say who asks, and the inbox does.
            (Goal::Person, false) if self.keeps_series() => {
                self.output.send(ClientMessage::inbox());
            }
            (Goal::Person | Goal::Script, false) | (Goal::Tournament, _) => {}
            (Goal::OneOpponent | Goal::Games(_), true) => self.ask_for_rematch(),
            // A cancel would also decline the offer that its last opponent may yet take.
            (Goal::OneOpponent | Goal::Games(_), false) if self.last_game.is_some() => {}
            (Goal::OneOpponent | Goal::Games(_), false) => self.seeking.decline(&mut self.output),
        }
    }

    pub(super) fn on_inbox(&mut self, inbox: Inbox) {
        let (of_last_game, earlier): (Vec<_>, Vec<_>) =
            inbox.rematches.into_iter().partition(|request| self.is_last_game(request.game));
        // After a lost connection, the request comes before the result of its game.
        if !of_last_game.is_empty() {
            self.change_last_game(|last, _, output| last.on_wanted(output));
        }
        let newest = earlier.into_iter().find(|request| !self.seeking.is_accepting(request.game));
        self.set_earlier_request(newest);
    }

    /// One who has turned to another game is not told when a request is withdrawn.
    pub(super) fn check_earlier_request(&mut self) {
        if self.earlier_request.is_some() {
            self.output.send(ClientMessage::inbox());
        }
    }

    pub(super) fn on_opponent_left(&mut self, game: GameId) {
        if self.earlier_request.as_ref().is_some_and(|request| request.game == game) {
            self.set_earlier_request(None);
        }
        if self.seeking.is_accepting(game) {
            self.seeking.decline(&mut self.output);
        } else if self.is_last_game(game) {
            self.change_last_game(|last, _, output| last.on_opponent_left(output));
        }
    }

    /// The server has refused something about the last game.
    pub(super) fn on_rematch_refused(&mut self, problem: Problem) {
        self.change_last_game(|last, seeking, output| match problem.code {
            Code::Limit => last.on_limit(problem.message, seeking, output),
            _ => last.on_unknown(seeking, output),
        });
    }

    pub(super) fn on_pong(&mut self) {
        self.agreed_rematches = self.agreed_rematches.saturating_sub(1);
        self.change_last_game(|last, _, _| last.on_pong());
    }

    /// Lets the last game take in some news, and goes on if that has ended its rematch.
    pub(super) fn change_last_game(
        &mut self,
        change: impl FnOnce(&mut LastGame, &mut Seeking, &mut Output),
    ) {
        let Some(last) = &mut self.last_game else { return };
        let was_off = last.rematch == Rematch::Off;
        change(last, &mut self.seeking, &mut self.output);
        if !was_off && last.rematch == Rematch::Off {
            self.finish_or_seek_again();
        }
    }

    /// What a bot that counts its games does when it is through with one opponent.
    pub(super) fn finish_or_seek_again(&mut self) {
        if self.is_leaving || !self.goal.counts_games() {
            return;
        }
        if self.has_games_to_go() {
            self.seek_instead(self.usual_seek.clone());
        } else {
            self.output.tell(SessionEvent::GoalReached);
        }
    }

    fn set_earlier_request(&mut self, request: Option<RematchRequest>) {
        if request == self.earlier_request {
            return;
        }
        self.output.tell(match &request {
            Some(request) => SessionEvent::EarlierRequest {
                name: request.name.clone(),
                variant: request.variant,
            },
            None => SessionEvent::Changed,
        });
        self.earlier_request = request;
    }

    /// The server holds only seeks to `at_once`, so the bot must hold its rematches to it.
    fn agree_unless_full(&mut self, game: GameId) {
        let Some(most) = self.usual_seek.at_once else {
            self.output.send(ClientMessage::rematch(game));
            return;
        };
        if self.seats.count() + self.agreed_rematches >= most as usize {
            self.seeking.decline(&mut self.output);
            return;
        }
        self.output.send(ClientMessage::rematch(game));
        // A `start` does not say which game it follows, but it comes before this ping's pong.
        self.output.send(ClientMessage::Ping);
        self.agreed_rematches += 1;
    }
}
