//! A front end's commands. One that does not fit the moment does nothing.

use std::time::Instant;

use ttt_protocol::internal::{AnyLevel, AnySquare};
use ttt_protocol::wire::{GameId, Seek};

use super::event::OpenTurn;
use super::session::Session;

impl Session {
    pub fn play(&mut self, turn: &OpenTurn, square: AnySquare, now: Instant) {
        self.seats.play(turn, square, now, &mut self.output);
    }

    pub fn resign(&mut self, game: GameId) {
        self.seats.resign(game, &mut self.output);
    }

    /// Asks for a rematch of the last game, or accepts one.
    pub fn ask_for_rematch(&mut self) {
        if let Some(last) = &mut self.last_game
            && last.rematch.can_be_asked_for()
        {
            last.ask(&mut self.seeking, &mut self.output);
        }
    }

    /// Plays the [earlier opponent](Self::earlier_request) who asks, or seeks on if that one has gone.
    pub fn accept_earlier_request(&mut self) {
        if self.seats.newest().is_some() {
            return;
        }
        let Some(request) = self.earlier_request.take() else { return };
        let seek = self.seeking.current().cloned().unwrap_or_else(|| self.anyone_seek());
        if request.variant != self.variant() {
            self.accepted_variant = Some(request.variant);
        }
        self.withdraw();
        self.seeking.accept(request, seek, &mut self.output);
    }

    /// Seeks whoever comes, in the usual room.
    pub fn seek_anyone(&mut self) {
        // Without a cancel, the server would keep the room for the two who have just played.
        let has_just_played = self.last_game.is_some() && self.seats.newest().is_none();
        if has_just_played && self.keeps_series() && self.room().is_some() && !self.awaits_start() {
            self.seeking.cancel(&mut self.output);
            self.last_game = None;
        }
        self.seek_instead(self.anyone_seek());
    }

    pub fn seek_house(&mut self, level: AnyLevel) {
        self.seek_instead(self.house_seek(self.variant(), level, self.usual_seek.me));
    }

    /// Takes no new games until [`seek_again`](Self::seek_again), and plays on in those that run.
    pub fn stop_seeking(&mut self) {
        self.seeking.cancel(&mut self.output);
    }

    pub fn seek_again(&mut self) {
        self.seeking.seek(self.usual_seek.clone(), &mut self.output);
    }

    /// Withdraws from everything, and resigns every game, so that nobody waits. An entrant only
    /// becomes absent, and may come back to its game.
    pub fn leave(&mut self) {
        self.is_leaving = true;
        if self.entrant.is_some() {
            return;
        }
        self.last_game = None;
        self.seeking.cancel(&mut self.output);
        self.seats.resign_all(&mut self.output);
    }

    /// Seeks in place of an earlier seek or rematch, unless that has started meanwhile.
    pub(super) fn seek_instead(&mut self, seek: Seek) {
        if self.seats.newest().is_none() && self.entrant.is_none() {
            self.withdraw();
            self.seeking.seek(seek, &mut self.output);
        }
    }

    /// Takes back whatever it has asked for, and turns from the last game.
    fn withdraw(&mut self) {
        if self.awaits_start() {
            self.seeking.cancel(&mut self.output);
        }
        self.last_game = None;
        self.watching.stop(&mut self.output);
    }

    pub(super) fn anyone_seek(&self) -> Seek {
        let mut seek = self.usual_seek.clone();
        seek.set_house_level(None);
        seek.opponent = None;
        seek
    }
}
