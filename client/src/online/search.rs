//! How a session comes by its next game: by a seek, or by a seat that its name has left free.

use ttt_protocol::wire::{ClientMessage, GameId, Seat, Seek};

/// Each method adds what must be sent to `outgoing`.
#[derive(Default)]
pub(super) struct Search {
    /// It is kept until its game starts; one on standby is kept for good.
    seek: Option<Seek>,
    /// Whether the server has said that nobody fits the seek yet.
    is_waiting: bool,
    /// A free seat that is being resumed, in place of a seek or a rematch.
    taking_up: Option<GameId>,
    unanswered_cancels: u32,
}

impl Search {
    pub fn has_seek(&self) -> bool {
        self.seek.is_some()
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

    pub fn seek(&mut self, seek: Seek, outgoing: &mut Vec<ClientMessage>) {
        self.seek = Some(seek);
        self.send_seek(outgoing);
    }

    /// Resumes `seat`. A seek is held back until that has turned out one way or the other.
    pub fn take_up(&mut self, seat: Seat, outgoing: &mut Vec<ClientMessage>) {
        self.taking_up = Some(seat.game);
        outgoing.push(ClientMessage::resume(seat.game, seat.me));
    }

    /// Withdraws the seek, and any request for a rematch.
    pub fn cancel(&mut self, outgoing: &mut Vec<ClientMessage>) {
        self.seek = None;
        self.unanswered_cancels += 1;
        outgoing.push(ClientMessage::Cancel);
    }

    pub fn on_waiting(&mut self) {
        self.is_waiting = true;
    }

    pub fn on_cancelled(&mut self, outgoing: &mut Vec<ClientMessage>) {
        self.unanswered_cancels = self.unanswered_cancels.saturating_sub(1);
        self.send_seek(outgoing);
    }

    /// Any new game uses the seek up, also one that crossed a cancel, so that one seek never
    /// makes two games.
    pub fn on_start(&mut self, game: GameId, outgoing: &mut Vec<ClientMessage>) {
        self.is_waiting = false;
        let is_on_standby = self.seek.as_ref().is_some_and(|seek| seek.standby == Some(true));
        if !is_on_standby {
            self.seek = None;
        }
        if self.is_taking_up(game) {
            self.stop_taking_up(outgoing);
        }
    }

    pub fn stop_taking_up(&mut self, outgoing: &mut Vec<ClientMessage>) {
        self.taking_up = None;
        self.send_seek(outgoing);
    }

    /// A new connection knows nothing of the old one's seek. `free_seat` may be the game whose
    /// `start` was lost.
    pub fn on_new_connection(
        &mut self,
        free_seat: Option<Seat>,
        outgoing: &mut Vec<ClientMessage>,
    ) {
        self.taking_up = None;
        self.unanswered_cancels = 0;
        match free_seat {
            Some(seat) => self.take_up(seat, outgoing),
            None => self.send_seek(outgoing),
        }
    }

    /// Holds the seek back while another game may still start in its place.
    fn send_seek(&self, outgoing: &mut Vec<ClientMessage>) {
        if let Some(seek) = &self.seek
            && !self.may_yet_start_a_game()
        {
            outgoing.push(ClientMessage::Seek(seek.clone()));
        }
    }
}
