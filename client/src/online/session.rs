//! One player's dealings with a server: seeks, seats, rematches and reconnecting. No I/O.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::vec::Drain;

use ttt_protocol::strategy::Level;
use ttt_protocol::wire::{
    ClientMessage, Code, GameId, GameOver, Invitation, Kind, Problem, Profile, Reason, Seat, Seek,
    ServerMessage, Start, Status, Welcome,
};
use ttt_protocol::{Mark, Square};

use super::event::{Event, GameResult, OpenTurn, Rematch};
use super::goal::Goal;
use super::last_game::{Afterwards, LastGame};
use super::link::RECONNECT_PATIENCE;
use super::search::Search;
use super::seat::HeldSeat;

/// It is told what the link brings (`on_…`) and what the front end wants (the commands). It then
/// has messages in [`take_outgoing`](Self::take_outgoing), and news in
/// [`next_event`](Self::next_event).
pub struct Session {
    name: Arc<str>,
    goal: Goal,
    /// The seek that it was started with.
    usual_seek: Seek,
    is_connected: bool,
    is_leaving: bool,
    search: Search,
    /// Its running games. Only a bot that stays has more than one.
    seats: BTreeMap<GameId, HeldSeat>,
    /// It is kept until the next game starts, or another opponent is sought.
    last_game: Option<LastGame>,
    games_played: u64,
    /// While there is no connection these are dropped, and made anew for the next one.
    outgoing: Vec<ClientMessage>,
    events: VecDeque<Event>,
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
    Abandoned(&'a HeldSeat, &'a str),
}

/// What a front end and the link may ask.
impl Session {
    /// Begins to look for a game.
    pub fn new(goal: Goal, seek: Seek, welcome: &Welcome) -> Self {
        let mut session = Self {
            name: welcome.name.clone(),
            goal,
            usual_seek: seek.clone(),
            is_connected: true,
            is_leaving: false,
            search: Search::default(),
            seats: BTreeMap::new(),
            last_game: None,
            games_played: 0,
            outgoing: Vec::new(),
            events: VecDeque::new(),
        };
        if goal.takes_up_old_seat()
            && let Some(seat) = session.free_seat(&welcome.seats)
        {
            session.search.take_up(seat, &mut session.outgoing);
        }
        session.search.seek(seek, &mut session.outgoing);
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
        if let Some(seat) = self.seats.values().next_back() {
            return Stage::Playing(seat);
        }
        let Some(LastGame { seat, afterwards }) = &self.last_game else {
            return Stage::Seeking { is_waiting: self.search.is_waiting() };
        };
        match afterwards {
            Afterwards::Over(rematch) => Stage::Over(seat, *rematch),
            Afterwards::Abandoned(why) => Stage::Abandoned(seat, why),
        }
    }

    /// Aborted games do not count.
    pub fn games_played(&self) -> u64 {
        self.games_played
    }

    /// Whether stopping now leaves games unplayed that a bot was to play.
    pub fn has_games_to_go(&self) -> bool {
        let counts_games = matches!(self.goal, Goal::OneOpponent | Goal::Series(_));
        counts_games && !self.goal.is_reached(self.games_played)
    }

    /// Whether the server still waits for an answer to this very turn.
    pub fn is_open(&self, turn: &OpenTurn) -> bool {
        let open = self.seats.get(&turn.game).and_then(|seat| seat.open_turn);
        open.is_some_and(|open| open.turn.board == turn.turn.board)
    }

    /// Whether it has left, and nobody waits for it any more.
    pub(super) fn has_left(&self) -> bool {
        self.is_leaving && self.seats.is_empty() && !self.search.may_yet_start_a_game()
    }

    /// For how long a lost connection is tried again.
    pub(super) fn reconnect_patience(&self) -> Duration {
        if self.goal == Goal::Stay { Duration::MAX } else { RECONNECT_PATIENCE }
    }

    pub fn take_outgoing(&mut self) -> Drain<'_, ClientMessage> {
        self.outgoing.drain(..)
    }

    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }
}

/// The commands. One that does not fit the moment does nothing.
impl Session {
    pub fn play(&mut self, turn: &OpenTurn, square: Square, now: Instant) {
        if self.is_open(turn)
            && let Some(seat) = self.seats.get_mut(&turn.game)
        {
            seat.on_own_move(square, now);
            self.outgoing.push(ClientMessage::play(turn.game, turn.turn, square));
        }
    }

    pub fn resign(&mut self, game: GameId) {
        if let Some(seat) = self.seats.get_mut(&game)
            && !seat.has_resigned
        {
            seat.has_resigned = true;
            seat.open_turn = None;
            self.outgoing.push(ClientMessage::resign(game));
        }
    }

    /// Asks for a rematch of the last game, or accepts one.
    pub fn ask_for_rematch(&mut self) {
        let Some(last) = &mut self.last_game else { return };
        if !last.rematch().can_be_asked_for() {
            return;
        }
        last.afterwards = Afterwards::Over(Rematch::Asked);
        let seat = &last.seat;
        match seat.house {
            // The house is sought anew, so that its offer never runs out.
            Some(level) => {
                let seek = house_seek(level, Some(seat.me.other()));
                self.search.seek(seek, &mut self.outgoing);
            }
            None => self.outgoing.push(ClientMessage::rematch(seat.game.id)),
        }
    }

    /// Seeks whoever comes, in the usual room.
    pub fn seek_anyone(&mut self) {
        let mut seek = self.usual_seek.clone();
        seek.house = None;
        self.seek(seek);
    }

    pub fn seek_house(&mut self, level: Level) {
        self.seek(house_seek(level, self.usual_seek.me));
    }

    /// Withdraws from everything, and resigns every game, so that nobody waits.
    pub fn leave(&mut self) {
        self.is_leaving = true;
        self.search.cancel(&mut self.outgoing);
        let games: Vec<GameId> = self.seats.keys().copied().collect();
        for game in games {
            self.resign(game);
        }
    }

    /// Seeks in place of an earlier seek or rematch, unless that has started meanwhile.
    fn seek(&mut self, seek: Seek) {
        if !self.seats.is_empty() {
            return;
        }
        if self.awaits_start() {
            self.search.cancel(&mut self.outgoing);
        }
        self.last_game = None;
        self.search.seek(seek, &mut self.outgoing);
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
        match message {
            ServerMessage::Waiting => {
                self.search.on_waiting();
                self.events.push_back(Event::Waiting);
            }
            ServerMessage::Cancelled => self.search.on_cancelled(&mut self.outgoing),
            ServerMessage::Start(start) => self.on_start(start, now),
            ServerMessage::Invitation(invitation) => self.on_invitation(&invitation, now),
            ServerMessage::GameOver(result) => self.on_game_over(&result, line),
            ServerMessage::Opponent { game, status, time_ms, .. } => match status {
                Status::Away => self.on_opponent_away(game),
                Status::Back => {
                    self.on_opponent_back(game, time_ms.map(Duration::from_millis), now);
                }
                Status::WantsRematch => self.on_rematch_wanted(game),
                Status::Left if self.is_last_game(game) => self.call_off_rematch(),
                _ => {}
            },
            ServerMessage::Error(problem) => self.on_error(problem)?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn on_unreadable(&mut self, warning: String) {
        self.events.push_back(Event::Warning(warning));
    }

    pub fn on_connection_lost(&mut self, cause: String) {
        self.is_connected = false;
        for seat in self.seats.values_mut() {
            seat.on_connection_lost();
        }
        // An offer dies with its connection. A rematch that was asked for may have started, though.
        if self.server_offer() != Some(Rematch::Asked) {
            self.call_off_rematch();
        }
        self.events.push_back(Event::Reconnecting { cause });
    }

    pub fn on_reconnected(&mut self, welcome: &Welcome) {
        self.is_connected = true;
        self.name = welcome.name.clone();
        self.events.push_back(Event::Reconnected);

        self.outgoing.clear();
        for (&game, seat) in &self.seats {
            self.outgoing.push(ClientMessage::resume(game, seat.me));
            if seat.has_resigned {
                self.outgoing.push(ClientMessage::resign(game));
            }
        }
        // The `start` that it waits for may have been lost with the connection.
        let free_seat = self.free_seat(&welcome.seats).filter(|_| self.awaits_start());
        self.search.on_new_connection(free_seat, &mut self.outgoing);
        if free_seat.is_none() {
            self.call_off_rematch();
        }
    }

    fn on_start(&mut self, start: Start, now: Instant) {
        let game = start.game;
        let is_resumed = self.seats.contains_key(&game);
        if let Some(seat) = self.seats.get_mut(&game) {
            seat.on_start(&start, now);
        } else {
            let kind = if self.goal == Goal::Person { Kind::Human } else { Kind::Bot };
            let own = Profile::new(self.name.clone(), kind, None);
            self.seats.insert(game, HeldSeat::new(&start, own, now));
            self.last_game = None;
            self.search.on_start(game, &mut self.outgoing);
        }
        let Start { me, opponent, board, .. } = start;
        self.events.push_back(Event::Started { game, me, opponent, board, is_resumed });
        // It has crossed the cancel.
        if self.is_leaving {
            self.resign(game);
        }
    }

    fn on_invitation(&mut self, invitation: &Invitation, now: Instant) {
        if let Some(seat) = self.seats.get_mut(&invitation.game)
            && let Some(turn) = seat.on_invitation(invitation, now)
        {
            self.events.push_back(Event::YourTurn(turn));
        }
    }

    fn on_game_over(&mut self, over: &GameOver, line: String) {
        if self.search.is_taking_up(over.game) {
            self.go_on_without_free_seat();
            return;
        }
        let Some(mut seat) = self.seats.remove(&over.game) else { return };
        seat.game.end(over);
        seat.open_turn = None;
        if over.reason != Reason::Aborted {
            self.games_played += 1;
        }
        let rematch = seat.rematch_at_the_end(self.search.is_cancelling());
        let result = GameResult {
            game: over.game,
            me: seat.me,
            opponent: seat.opponent().clone(),
            moves: over.moves,
            ending: over.ending(),
            line,
        };
        self.events.push_back(Event::Ended { result, rematch });
        self.last_game = Some(LastGame { seat, afterwards: Afterwards::Over(rematch) });

        // Seeking again would turn down a person's rematch, so a bot waits unless its series is over.
        let series_is_over = matches!(self.goal, Goal::Series(_)) && !self.has_games_to_go();
        if rematch == Rematch::Off || series_is_over {
            self.pursue_goal();
        }
    }

    fn on_opponent_away(&mut self, game: GameId) {
        if let Some(seat) = self.seats.get_mut(&game) {
            seat.opponent_is_away = true;
            self.events.push_back(Event::OpponentAway);
        }
    }

    fn on_opponent_back(&mut self, game: GameId, time_left: Option<Duration>, now: Instant) {
        if let Some(seat) = self.seats.get_mut(&game) {
            seat.opponent_is_away = false;
            // After a restart of the server, the clock begins anew just now.
            if time_left.is_some() {
                seat.game.set_clock(time_left, now);
            }
            self.events.push_back(Event::OpponentBack);
        }
    }

    /// A bot always agrees.
    fn on_rematch_wanted(&mut self, game: GameId) {
        let is_open = self.is_last_game(game) && self.server_offer() == Some(Rematch::Open);
        match self.goal {
            _ if self.is_leaving => {}
            // It may have played many others since.
            Goal::Stay => self.outgoing.push(ClientMessage::rematch(game)),
            Goal::Person if is_open => self.set_rematch(Rematch::Offered),
            Goal::OneOpponent | Goal::Series(_) if is_open => self.ask_for_rematch(),
            _ => {}
        }
    }

    fn on_error(&mut self, problem: Problem) -> Result<(), Problem> {
        match (problem.code, problem.game) {
            (_, Some(game)) if self.search.is_taking_up(game) => self.go_on_without_free_seat(),
            (Code::UnknownGame | Code::Replaced, Some(game)) => self.abandon(game, problem.message),
            (Code::Limit, Some(game)) if self.is_last_game(game) => self.call_off_rematch(),
            (Code::Limit | Code::BadName | Code::BadMessage, None) if self.search.has_seek() => {
                return Err(problem);
            }
            // The loss of the connection follows, and tells of it.
            (Code::ShuttingDown, _) => {}
            _ => self.events.push_back(Event::Warning(problem.message)),
        }
        Ok(())
    }
}

/// The rules that the above share.
impl Session {
    /// A seat of this name that no connection holds, on the wanted side if there is a choice.
    fn free_seat(&self, seats: &[Seat]) -> Option<Seat> {
        let mut free =
            seats.iter().filter(|seat| !seat.connected && !self.seats.contains_key(&seat.game));
        let on_wanted_side = free.clone().rfind(|seat| Some(seat.me) == self.usual_seek.me);
        on_wanted_side.or_else(|| free.next_back()).copied()
    }

    /// The free seat could not be had, so the seek goes out, or the rematch is off.
    fn go_on_without_free_seat(&mut self) {
        self.search.stop_taking_up(&mut self.outgoing);
        self.call_off_rematch();
    }

    /// Gives up a game that the server no longer knows as this client's. If it is no running
    /// game, a move has merely crossed its end.
    fn abandon(&mut self, game: GameId, why: String) {
        let Some(mut seat) = self.seats.remove(&game) else { return };
        seat.on_connection_lost();
        self.events.push_back(Event::Abandoned { game, why: why.clone() });
        self.last_game = Some(LastGame { seat, afterwards: Afterwards::Abandoned(why) });
        self.pursue_goal();
    }

    fn is_last_game(&self, game: GameId) -> bool {
        self.last_game.as_ref().is_some_and(|last| last.seat.game.id == game)
    }

    fn server_offer(&self) -> Option<Rematch> {
        self.last_game.as_ref()?.server_offer()
    }

    /// Whether it has asked for a game that has not started.
    fn awaits_start(&self) -> bool {
        self.search.has_seek() || self.server_offer() == Some(Rematch::Asked)
    }

    fn set_rematch(&mut self, state: Rematch) {
        if let Some(last) = &mut self.last_game {
            last.afterwards = Afterwards::Over(state);
            self.events.push_back(Event::Rematch(state));
        }
    }

    fn call_off_rematch(&mut self) {
        if self.server_offer().is_some() {
            self.set_rematch(Rematch::Off);
            self.pursue_goal();
        }
    }

    /// Follows the last game with one opponent: a bot is done, or seeks the next.
    fn pursue_goal(&mut self) {
        if self.is_leaving {
            return;
        }
        if self.goal.is_reached(self.games_played) {
            self.events.push_back(Event::GoalReached);
        } else if self.has_games_to_go() {
            self.seek(self.usual_seek.clone());
        }
    }
}

fn house_seek(level: Level, side: Option<Mark>) -> Seek {
    let mut seek = Seek::default();
    seek.house = Some(level);
    seek.me = side;
    seek
}
