//! The session's commands, and where each message from the server goes.

use std::sync::Arc;
use std::time::Instant;
use std::vec::Drain;

use ttt_protocol::Square;
use ttt_protocol::strategy::Level;
use ttt_protocol::wire::{
    ClientMessage, Code, GameId, GameOver, Problem, Profile, Seek, ServerMessage, Start, Status,
    Welcome,
};

use super::event::{OpenTurn, Rematch, SessionEvent};
use super::goal::Goal;
use super::last_game::LastGame;
use super::output::Output;
use super::seat::HeldSeat;
use super::seats::Seats;
use super::seeking::Seeking;

/// It is given a front end's commands, and what the link brings (`on_…`). It then has messages in
/// [`take_outgoing`](Self::take_outgoing), and news in [`next_event`](Self::next_event).
pub struct Session {
    name: Arc<str>,
    goal: Goal,
    games_played: u64,
    /// The seek that it was started with.
    usual_seek: Seek,
    is_connected: bool,
    is_leaving: bool,
    seeking: Seeking,
    seats: Seats,
    /// It is kept until the next game starts, or another opponent is sought.
    last_game: Option<LastGame>,
    output: Output,
}

/// Where a player with one game at a time stands.
#[derive(Clone, Copy)]
pub enum Stage<'a> {
    /// `is_waiting` once the server has said that nobody fits the seek yet.
    Seeking {
        is_waiting: bool,
    },
    Playing(&'a HeldSeat),
    Over(&'a HeldSeat, Rematch),
    /// The game goes on without this client, for this reason.
    Abandoned(&'a HeldSeat, &'a str),
}

/// Its beginning, and how it stands.
impl Session {
    /// Begins to look for a game.
    pub fn new(goal: Goal, mut seek: Seek, welcome: &Welcome) -> Self {
        seek.standby = (goal == Goal::Stay).then_some(true);
        let mut session = Self {
            name: welcome.name.clone(),
            goal,
            games_played: 0,
            usual_seek: seek.clone(),
            is_connected: true,
            is_leaving: false,
            seeking: Seeking::default(),
            seats: Seats::default(),
            last_game: None,
            output: Output::default(),
        };
        // A bot that counts its games takes up none that an earlier client of its name has left.
        if goal == Goal::Stay {
            session.seats.resume_free(&welcome.seats, &mut session.output);
        } else if goal == Goal::Person
            && let Some(seat) = session.seats.find_free(&welcome.seats, seek.me)
        {
            session.seeking.take_up(seat, &mut session.output);
        }
        session.seeking.seek(seek, &mut session.output);
        session
    }

    /// The name that the server has welcomed.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn room(&self) -> Option<&str> {
        self.usual_seek.room.as_deref()
    }

    pub fn is_connected(&self) -> bool {
        self.is_connected
    }

    pub fn stage(&self) -> Stage<'_> {
        match (self.seats.newest(), &self.last_game) {
            (Some(seat), _) => Stage::Playing(seat),
            (None, Some(LastGame { seat, abandoned: Some(why), .. })) => {
                Stage::Abandoned(seat, why)
            }
            (None, Some(LastGame { seat, rematch, .. })) => Stage::Over(seat, *rematch),
            (None, None) => Stage::Seeking { is_waiting: self.seeking.is_waiting() },
        }
    }

    /// Aborted games do not count.
    pub fn games_played(&self) -> u64 {
        self.games_played
    }

    /// Whether stopping now leaves games unplayed that a bot was to play.
    pub fn has_games_to_go(&self) -> bool {
        self.goal.counts_games() && !self.goal.is_reached(self.games_played)
    }

    /// Whether the server still waits for an answer to this very turn.
    pub fn is_open(&self, turn: &OpenTurn) -> bool {
        self.seats.is_open(turn)
    }

    /// Whether it has left, and nobody waits for it any more.
    pub fn has_left(&self) -> bool {
        self.is_leaving && self.seats.newest().is_none() && !self.seeking.may_yet_start_a_game()
    }

    /// Whether a game may start at any moment.
    pub fn is_seeking(&self) -> bool {
        self.seeking.has_seek()
    }

    /// Whether it plays all comers until it is stopped.
    pub fn stays(&self) -> bool {
        self.goal == Goal::Stay
    }

    pub fn take_outgoing(&mut self) -> Drain<'_, ClientMessage> {
        self.output.messages.drain(..)
    }

    pub fn next_event(&mut self) -> Option<SessionEvent> {
        self.output.events.pop_front()
    }
}

/// The commands. One that does not fit the moment does nothing.
impl Session {
    pub fn play(&mut self, turn: &OpenTurn, square: Square, now: Instant) {
        self.seats.play(turn, square, now, &mut self.output);
    }

    pub fn resign(&mut self, game: GameId) {
        self.seats.resign(game, &mut self.output);
    }

    /// Asks for a rematch of the last game, or accepts one.
    pub fn ask_for_rematch(&mut self) {
        let Some(last) = &mut self.last_game else { return };
        if !last.rematch.can_be_asked_for() {
            return;
        }
        last.rematch = Rematch::WeAsked;
        match last.house_seek() {
            Some(seek) => self.seeking.seek(seek, &mut self.output),
            None => self.output.send(ClientMessage::rematch(last.id())),
        }
    }

    /// Seeks whoever comes, in the usual room.
    pub fn seek_anyone(&mut self) {
        let mut seek = self.usual_seek.clone();
        seek.house = None;
        self.seek_instead(seek);
    }

    pub fn seek_house(&mut self, level: Level) {
        let mut seek = Seek::default();
        seek.house = Some(level);
        seek.me = self.usual_seek.me;
        self.seek_instead(seek);
    }

    /// Takes no new games until [`seek_again`](Self::seek_again), and plays on in those that run.
    pub fn stop_seeking(&mut self) {
        self.seeking.cancel(&mut self.output);
    }

    pub fn seek_again(&mut self) {
        self.seeking.seek(self.usual_seek.clone(), &mut self.output);
    }

    /// Withdraws from everything, and resigns every game, so that nobody waits.
    pub fn leave(&mut self) {
        self.is_leaving = true;
        self.seeking.cancel(&mut self.output);
        self.seats.resign_all(&mut self.output);
    }

    /// Seeks in place of an earlier seek or rematch, unless that has started meanwhile.
    fn seek_instead(&mut self, seek: Seek) {
        if self.seats.newest().is_some() {
            return;
        }
        if self.awaits_start() {
            self.seeking.cancel(&mut self.output);
        }
        self.last_game = None;
        self.seeking.seek(seek, &mut self.output);
    }

    /// Whether it has asked for a game that has not started.
    fn awaits_start(&self) -> bool {
        self.seeking.has_seek() || self.last_game.as_ref().is_some_and(LastGame::awaits_answer)
    }
}

/// What the link brings.
impl Session {
    /// An error is returned only where the server refuses the seek, so that nothing would follow.
    pub fn on_message(
        &mut self,
        message: ServerMessage,
        line: String,
        now: Instant,
    ) -> Result<(), Problem> {
        let output = &mut self.output;
        match message {
            ServerMessage::Waiting => {
                self.seeking.on_waiting();
                output.tell(SessionEvent::Waiting);
            }
            ServerMessage::Cancelled => self.seeking.on_cancelled(output),
            ServerMessage::Start(start) => self.on_start(start, now),
            ServerMessage::Invitation(asked) => self.seats.on_invitation(&asked, now, output),
            ServerMessage::GameOver(over) => self.on_game_over(&over, line),
            ServerMessage::Opponent { game, status, time_ms, .. } => match status {
                Status::Away => self.seats.on_opponent_away(game, output),
                Status::Back => self.seats.on_opponent_back(game, time_ms, now, output),
                Status::WantsRematch => self.on_rematch_wanted(game),
                Status::Left if self.is_last_game(game) => self.on_offer_lapsed(),
                _ => {}
            },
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
        self.seats.on_connection_lost();
        // An offer lapses with its connection. But if it was taken, its game may have started.
        if !self.last_game.as_ref().is_some_and(LastGame::awaits_answer) {
            self.on_offer_lapsed();
        }
        self.output.tell(SessionEvent::Reconnecting { cause });
    }

    pub fn on_reconnected(&mut self, welcome: &Welcome) {
        self.is_connected = true;
        self.name = welcome.name.clone();
        self.output.tell(SessionEvent::Reconnected);
        self.output.messages.clear();
        self.seats.resume_all(&mut self.output);

        // The `start` that it waits for may have been lost with the connection.
        let free_seat = if self.stays() {
            self.seats.resume_free(&welcome.seats, &mut self.output);
            None
        } else if self.awaits_start() {
            self.seats.find_free(&welcome.seats, self.usual_seek.me)
        } else {
            None
        };
        self.seeking.on_new_connection(free_seat, &mut self.output);
        if free_seat.is_none() {
            self.on_offer_lapsed();
        }
    }

    fn on_start(&mut self, start: Start, now: Instant) {
        let game = start.game;
        if !self.seats.holds(game) {
            self.last_game = None;
            self.seeking.on_start(game, &mut self.output);
        }
        let own = Profile::new(self.name.clone(), self.goal.kind(), None);
        self.seats.on_start(start, own, now, &mut self.output);
        // The game started before the cancel arrived.
        if self.is_leaving {
            self.resign(game);
        }
    }

    fn on_game_over(&mut self, over: &GameOver, line: String) {
        if self.seeking.is_taking_up(over.game) {
            self.on_free_seat_gone();
            return;
        }
        let Some(mut seat) = self.seats.remove(over.game) else { return };
        let result = seat.on_game_over(over, line);
        if result.ending.counts() {
            self.games_played += 1;
        }
        let rematch = seat.rematch_at_the_end(self.seeking.is_cancelling());
        self.output.tell(SessionEvent::Ended { result, rematch });
        self.last_game = Some(LastGame::over(seat, rematch));

        // Seeking again would turn down a person's rematch, so a bot waits unless its series is over.
        let series_is_over = matches!(self.goal, Goal::Series(_)) && !self.has_games_to_go();
        if rematch == Rematch::Off || series_is_over {
            self.finish_or_seek_again();
        }
    }

    /// A person is told, and a bot agrees.
    fn on_rematch_wanted(&mut self, game: GameId) {
        if self.is_leaving {
            return;
        }
        if self.goal == Goal::Stay {
            // This need not be its last game, since it plays many at once.
            self.output.send(ClientMessage::rematch(game));
            return;
        }
        let Some(last) = &mut self.last_game else { return };
        if last.id() != game || last.rematch != Rematch::Possible {
            return;
        }
        if self.goal == Goal::Person {
            last.announce(Rematch::TheyAsked, &mut self.output);
        } else {
            self.ask_for_rematch();
        }
    }

    fn on_offer_lapsed(&mut self) {
        let Some(last) = &mut self.last_game else { return };
        if last.has_offer() {
            last.announce(Rematch::Off, &mut self.output);
            self.finish_or_seek_again();
        }
    }

    fn on_error(&mut self, problem: Problem) -> Result<(), Problem> {
        match (problem.code, problem.game) {
            (_, Some(game)) if self.seeking.is_taking_up(game) => self.on_free_seat_gone(),
            (Code::UnknownGame | Code::Replaced | Code::Internal, Some(game)) => {
                self.on_seat_gone(game, problem.message);
            }
            (Code::Limit, Some(game)) if self.is_last_game(game) => self.on_offer_lapsed(),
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

    /// The free seat could not be had. So the seek goes out, or there is no rematch after all.
    fn on_free_seat_gone(&mut self) {
        self.seeking.stop_taking_up(&mut self.output);
        self.on_offer_lapsed();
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

    /// What a bot that counts its games does when it is through with one opponent.
    fn finish_or_seek_again(&mut self) {
        if self.is_leaving || !self.goal.counts_games() {
            return;
        }
        if self.has_games_to_go() {
            self.seek_instead(self.usual_seek.clone());
        } else {
            self.output.tell(SessionEvent::GoalReached);
        }
    }

    fn is_last_game(&self, game: GameId) -> bool {
        self.last_game.as_ref().is_some_and(|last| last.id() == game)
    }
}
