//! What the link brings, and where each message from the server goes.

use std::time::{Duration, Instant};

use ttt_protocol::internal::{AnyGameOver, AnyMessage, AnyStart};
use ttt_protocol::wire::{Code, GameId, Problem, Profile, Seek, ServerMessage, Status, Welcome};

use super::event::{Rematch, SessionEvent};
use super::features::{self, TooOld};
use super::goal::Goal;
use super::last_game::LastGame;
use super::session::Session;

impl Session {
    /// An error is returned only where the server refuses the seek or the entry, so that nothing
    /// would follow.
    pub fn on_message(
        &mut self,
        message: AnyMessage,
        line: String,
        now: Instant,
    ) -> Result<(), Problem> {
        let output = &mut self.output;
        match message {
            AnyMessage::Start(start) => self.on_start(start, now),
            AnyMessage::Invitation { game, turn } => {
                self.seats.on_invitation(game, turn, now, output);
            }
            AnyMessage::Position(position) => self.watching.on_position(&position, now, output),
            AnyMessage::GameOver(over) => self.on_game_over(&over, line),
            AnyMessage::Games { .. } => {}
            AnyMessage::Other(other) => self.on_message_without_a_board(other, now)?,
        }
        Ok(())
    }

    fn on_message_without_a_board(
        &mut self,
        message: ServerMessage,
        now: Instant,
    ) -> Result<(), Problem> {
        let output = &mut self.output;
        match message {
            ServerMessage::Waiting => {
                self.seeking.on_waiting();
                // If the room is still occupied, that is told next.
                self.watching.stop(output);
                output.tell(SessionEvent::Waiting);
            }
            // With `me`, the game is this name's own, and there is nobody to wait behind.
            ServerMessage::Occupied { game, me: None, .. } => self.on_occupied(game),
            ServerMessage::NextGame { game, .. } => self.watching.on_next_game(game, output),
            ServerMessage::Cancelled => self.seeking.on_cancelled(output),
            ServerMessage::Opponent { game, status, time_ms, grace_ms, name, variant, .. } => {
                let grace = grace_ms.map(Duration::from_millis);
                match (status, name) {
                    (Status::Away, _) => self.seats.on_opponent_away(game, grace, now, output),
                    (Status::Back, _) => self.on_opponent_back(game, time_ms, now),
                    (Status::Renamed, Some(name)) => {
                        self.seats.on_opponent_renamed(game, name, output);
                    }
                    (Status::WantsRematch, _) => self.on_rematch_wanted(game, variant),
                    (Status::Left, _) => self.on_opponent_left(game),
                    _ => {}
                }
            }
            ServerMessage::Inbox(inbox) => self.on_inbox(inbox),
            ServerMessage::Entry(entry) => {
                if let Some(entrant) = &mut self.entrant {
                    entrant.on_entry(entry, output)?;
                }
            }
            ServerMessage::Tournament(tournament) => {
                if let Some(entrant) = &mut self.entrant {
                    entrant.on_tournament(tournament, output);
                }
            }
            ServerMessage::Pong => self.on_pong(),
            ServerMessage::Error(problem) => self.on_error(problem)?,
            _ => {}
        }
        Ok(())
    }

    pub fn on_unreadable(&mut self, warning: String) {
        self.output.tell(SessionEvent::Warning(warning));
    }

    pub fn on_connection_lost(&mut self, cause: String) {
        self.is_connected = false;
        self.agreed_rematches = 0;
        self.earlier_request = None;
        self.seats.on_connection_lost();
        self.watching.on_connection_lost();
        self.change_last_game(|last, _, output| last.on_connection_lost(output));
        self.output.tell(SessionEvent::Reconnecting { cause });
    }

    /// The server may have been replaced by an older one meanwhile.
    pub fn on_reconnected(&mut self, welcome: &Welcome) -> Result<(), TooOld> {
        features::check(&self.usual_seek, welcome)?;
        self.is_connected = true;
        self.features.clone_from(&welcome.features);
        self.name = welcome.name.clone();
        self.output.tell(SessionEvent::Reconnected);
        self.output.messages.clear();
        self.seats.resume_all(&mut self.output);
        if let Some(entrant) = &self.entrant {
            entrant.join(&mut self.output);
            return features::check_tournaments(welcome);
        }

        let seats = self.playable(&welcome.seats);
        // The `start` that it waits for may have been lost with the connection.
        let free_seat = if self.stays() {
            self.seats.resume_free(&seats, &mut self.output);
            None
        } else if self.awaits_start() {
            self.seats.find_free(&seats, self.usual_seek.me)
        } else {
            None
        };
        self.seeking.on_new_connection(free_seat, &mut self.output);
        if free_seat.is_none() {
            self.renew_rematch();
        }
        Ok(())
    }

    fn on_occupied(&mut self, game: GameId) {
        if self.goal.is_human() && self.seeking.has_seek() {
            self.watching.watch(game, &mut self.output);
        }
    }

    fn on_start(&mut self, start: AnyStart, now: Instant) {
        let game = start.game;
        if !self.seats.holds(game) {
            self.last_game = None;
            self.watching.stop(&mut self.output);
            self.seeking.on_start(game, &mut self.output);
            self.check_earlier_request();
        }
        // The name may have been changed on another device.
        if let Some(own) = &start.you {
            self.name = own.name.clone();
        }
        let own = Profile::new(self.name.clone(), self.goal.kind(), None);
        self.seats.on_start(start, own, now, &mut self.output);
        // The game started before the cancel arrived.
        if self.is_leaving {
            self.resign(game);
        }
    }

    fn on_game_over(&mut self, over: &AnyGameOver, line: String) {
        if self.seeking.is_taking_up(over.game) {
            self.on_free_seat_gone();
            return;
        }
        let Some(mut seat) = self.seats.remove(over.game) else {
            self.watching.on_game_over(over, &mut self.output);
            return;
        };
        let may_have_crossed = seat.may_have_crossed(over);
        let result = seat.on_game_over(over, line);
        if result.ending.counts() {
            self.games_played += 1;
        }
        // A cancel that is on its way to the server will decline the offer.
        let is_offered = seat.is_offered_a_rematch() && !self.seeking.is_cancelling();
        let basis = self.basis_of_rematch(&seat);
        let last = self.last_game.insert(LastGame::over(seat, basis, is_offered));
        if may_have_crossed {
            last.expect_late_refusals(&mut self.output);
        }
        let rematch = last.rematch;
        self.output.tell(SessionEvent::Ended { result, rematch });
        self.check_earlier_request();

        // Seeking again would turn down a person's rematch, so a bot waits unless it is done.
        let has_played_all = matches!(self.goal, Goal::Games(_)) && !self.has_games_to_go();
        if rematch == Rematch::Off || has_played_all {
            self.finish_or_seek_again();
        }
    }

    fn on_opponent_back(&mut self, game: GameId, time_ms: Option<u64>, now: Instant) {
        if self.is_last_game(game) {
            self.change_last_game(|last, _, output| last.on_opponent_back(output));
        } else {
            self.seats.on_opponent_back(game, time_ms, now, &mut self.output);
        }
    }

    fn on_error(&mut self, problem: Problem) -> Result<(), Problem> {
        match (problem.code, problem.game) {
            _ if problem.tournament.is_some() => return Err(problem),
            (_, Some(game)) if self.seeking.is_taking_up(game) => self.on_free_seat_gone(),
            (_, Some(game)) if self.seeking.is_accepting(game) => {
                self.seeking.decline(&mut self.output);
            }
            (_, Some(game)) if self.watching.is_of(game) => self.watching.stop(&mut self.output),
            (Code::UnknownGame | Code::Limit, Some(game)) if self.is_last_game(game) => {
                self.on_rematch_refused(problem);
            }
            (Code::UnknownGame | Code::Replaced | Code::Internal, Some(game)) => {
                self.on_seat_gone(game, problem.message);
            }
            (Code::Limit, None) if self.seeking.is_unanswered() && self.has_chosen_the_house() => {
                self.on_house_busy(problem.message);
            }
            (Code::Limit | Code::BadName | Code::BadMessage, None)
                if self.seeking.is_unanswered() =>
            {
                return Err(problem);
            }
            // The loss of the connection follows, and tells of it.
            (Code::ShuttingDown, _) => {}
            _ => self.output.tell(SessionEvent::Warning(problem.message)),
        }
        Ok(())
    }

    /// Whether a person has asked for the house from the waiting screen, or after a game.
    fn has_chosen_the_house(&self) -> bool {
        let is_for_the_house = self.seeking.current().and_then(Seek::house_level).is_some();
        let has_somewhere_to_stay = self.last_game.is_some() || self.seeking.is_waiting();
        self.goal == Goal::Person && is_for_the_house && has_somewhere_to_stay
    }

    /// The house plays only so many games at once. The person stays, and may try again.
    fn on_house_busy(&mut self, why: String) {
        self.seeking.on_refused();
        self.output.tell(SessionEvent::Warning(why));
        match &mut self.last_game {
            Some(last) => last.on_house_busy(&mut self.output),
            None => self.seeking.seek(self.anyone_seek(), &mut self.output),
        }
    }

    /// The free seat could not be had, so what it stood in for goes out.
    fn on_free_seat_gone(&mut self) {
        self.seeking.stop_taking_up(&mut self.output);
        self.renew_rematch();
    }

    fn renew_rematch(&mut self) {
        let keeps_series = self.keeps_series();
        self.change_last_game(|last, seeking, output| {
            last.on_new_connection(keeps_series, seeking, output);
        });
    }

    /// The server no longer knows `game` as this client's.
    fn on_seat_gone(&mut self, game: GameId, why: String) {
        // If it is no running game, a move was on its way while the game ended, which is harmless.
        let Some(mut seat) = self.seats.remove(game) else { return };
        seat.on_connection_lost();
        self.output.tell(SessionEvent::Abandoned { game, why: why.clone() });
        self.last_game = Some(LastGame::abandoned(seat, why));
        self.finish_or_seek_again();
    }
}
