//! How a session comes by its next game: by a seek, by a seat that its name has left free, or by
//! the request of an earlier opponent.

use std::mem;

use ttt_protocol::wire::{ClientMessage, GameId, RematchRequest, Seat, Seek};

use super::output::Output;

#[derive(Default)]
pub(super) struct Seeking {
    /// It is kept until its game starts; one on standby is kept for good.
    seek: Option<Seek>,
    /// The seek has been sent, and neither `waiting` nor `start` has come yet.
    is_unanswered: bool,
    /// The server has said that nobody fits the seek yet.
    is_waiting: bool,
    /// A free seat that is being resumed, in place of a seek or a rematch.
    taking_up: Option<GameId>,
    /// A request that is being accepted, in place of the seek.
    accepting: Option<RematchRequest>,
    unanswered_cancels: u32,
}

impl Seeking {
    pub fn has_seek(&self) -> bool {
        self.seek.is_some()
    }

    pub fn current(&self) -> Option<&Seek> {
        self.seek.as_ref()
    }

    pub fn accepting(&self) -> Option<&RematchRequest> {
        self.accepting.as_ref()
    }

    pub fn is_accepting(&self, game: GameId) -> bool {
        self.accepting.as_ref().is_some_and(|request| request.game == game)
    }

    /// Replies keep their order, so only while this holds can an error be the seek's.
    pub fn is_unanswered(&self) -> bool {
        self.is_unanswered
    }

    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    pub fn is_taking_up(&self, game: GameId) -> bool {
        self.taking_up == Some(game)
    }

    pub fn is_cancelling(&self) -> bool {
        self.unanswered_cancels > 0
    }

    /// Whether a game may still start by something other than the present seek.
    pub fn may_yet_start_a_game(&self) -> bool {
        self.taking_up.is_some() || self.is_cancelling()
    }

    pub fn seek(&mut self, seek: Seek, output: &mut Output) {
        self.seek = Some(seek);
        self.send_seek(output);
    }

    /// Answers `request`. The `seek` is held back, for the case that nothing comes of it.
    pub fn accept(&mut self, request: RematchRequest, seek: Seek, output: &mut Output) {
        self.accepting = Some(request);
        self.seek(seek, output);
    }

    /// Resumes `seat`. A seek is held back until that has turned out one way or the other.
    pub fn take_up(&mut self, seat: Seat, output: &mut Output) {
        self.taking_up = Some(seat.game);
        output.send(ClientMessage::resume(seat.game, seat.me));
    }

    pub fn stop_taking_up(&mut self, output: &mut Output) {
        self.taking_up = None;
        self.send_seek(output);
    }

    /// Withdraws the seek, and any request for a rematch.
    pub fn cancel(&mut self, output: &mut Output) {
        self.seek = None;
        self.decline(output);
    }

    /// Declines every rematch. That takes a cancel, so the seek goes out again after it.
    pub fn decline(&mut self, output: &mut Output) {
        self.accepting = None;
        self.send_cancel(output);
    }

    pub fn on_waiting(&mut self) {
        self.is_unanswered = false;
        self.is_waiting = true;
    }

    pub fn on_refused(&mut self) {
        self.is_unanswered = false;
        self.seek = None;
    }

    pub fn on_cancelled(&mut self, output: &mut Output) {
        self.unanswered_cancels = self.unanswered_cancels.saturating_sub(1);
        self.send_seek(output);
    }

    /// Any new game uses the seek up, also one that started before a cancel arrived, so that one
    /// seek never makes two games.
    pub fn on_start(&mut self, game: GameId, output: &mut Output) {
        self.is_unanswered = false;
        self.is_waiting = false;
        self.accepting = None;
        let is_on_standby = self.seek.as_ref().is_some_and(|seek| seek.standby == Some(true));
        if !is_on_standby {
            self.seek = None;
        }
        if self.is_taking_up(game) {
            self.stop_taking_up(output);
        }
    }

    /// A new connection knows nothing of the old one's seek. `free_seat` may be the game whose
    /// `start` was lost.
    pub fn on_new_connection(&mut self, free_seat: Option<Seat>, output: &mut Output) {
        self.is_unanswered = false;
        self.taking_up = None;
        let was_cancelling = mem::take(&mut self.unanswered_cancels) > 0;
        let has_room = self.seek.as_ref().is_some_and(|seek| seek.room.is_some());
        match free_seat {
            Some(seat) => self.take_up(seat, output),
            // That cancel was also to give up a friends' room, which outlasts a connection.
            None if was_cancelling && has_room => self.send_cancel(output),
            None => self.send_seek(output),
        }
    }

    fn send_cancel(&mut self, output: &mut Output) {
        self.is_unanswered = false;
        self.unanswered_cancels += 1;
        output.send(ClientMessage::Cancel);
    }

    /// Holds the seek back while another game may still start in its place.
    fn send_seek(&mut self, output: &mut Output) {
        if self.may_yet_start_a_game() {
            return;
        }
        if let Some(request) = &self.accepting {
            output.send(ClientMessage::rematch(request.game));
        } else if let Some(seek) = &self.seek {
            self.is_unanswered = true;
            output.send(ClientMessage::Seek(seek.clone()));
        }
    }
}
