//! A session's parts, its beginning, and how it stands.

use std::sync::Arc;
use std::time::Duration;
use std::vec::Drain;

use ttt_protocol::Mark;
use ttt_protocol::internal::AnyLevel;
use ttt_protocol::wire::{
    ClientMessage, Entry, Feature, GameId, RematchRequest, Seek, Tournament, Variant, Welcome,
};

use super::entrant::Entrant;
use super::event::{OpenTurn, Rematch, SessionEvent};
use super::features::{self, TooOld};
use super::goal::Goal;
use super::last_game::LastGame;
use super::output::Output;
use super::seat::HeldSeat;
use super::seats::Seats;
use super::seeking::Seeking;
use super::watching::Watching;
use crate::online::game::OnlineGame;

/// It is given a front end's commands, and what the link brings (`on_…`). It then has messages in
/// [`take_outgoing`](Self::take_outgoing), and news in [`next_event`](Self::next_event).
pub struct Session {
    pub(super) name: Arc<str>,
    pub(super) goal: Goal,
    pub(super) games_played: u64,
    /// The seek that it was started with.
    pub(super) usual_seek: Seek,
    /// Those of the server that it was last welcomed by.
    pub(super) features: Vec<Feature>,
    /// The variant of a request that a person has accepted, if it differs from the seek's.
    pub(super) accepted_variant: Option<Variant>,
    pub(super) is_connected: bool,
    pub(super) is_leaving: bool,
    pub(super) seeking: Seeking,
    /// An entrant seeks nothing, and has no rematches.
    pub(super) entrant: Option<Entrant>,
    pub(super) watching: Watching,
    pub(super) seats: Seats,
    /// It is kept until the next game starts, or another opponent is sought.
    pub(super) last_game: Option<LastGame>,
    /// The wish for a rematch of another game than the last.
    pub(super) earlier_request: Option<RematchRequest>,
    /// How many rematches a bot with `at_once` has agreed to, which may not have started yet.
    pub(super) agreed_rematches: usize,
    pub(super) output: Output,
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

impl Session {
    /// Begins to look for a game.
    pub fn new(goal: Goal, mut seek: Seek, welcome: &Welcome) -> Result<Self, TooOld> {
        features::check(&seek, welcome)?;
        seek.standby = (goal == Goal::Stay).then_some(true);
        let mut session = Self::idle(goal, seek.clone(), welcome);
        let seats = session.playable(&welcome.seats);
        // A bot that counts its games takes up none that an earlier client of its name has left.
        if goal == Goal::Stay {
            session.seats.resume_free(&seats, &mut session.output);
        } else if goal.is_human() {
            match session.seats.find_free(&seats, seek.me) {
                Some(seat) => session.seeking.take_up(seat, &mut session.output),
                None => session.tell_of_seat_in_other_variant(&welcome.seats),
            }
        }
        session.seeking.seek(seek, &mut session.output);
        Ok(session)
    }

    /// Joins the tournament with this code, or comes back to it.
    pub fn entering(goal: Goal, code: String, welcome: &Welcome) -> Result<Self, TooOld> {
        features::check_tournaments(welcome)?;
        let mut session = Self::idle(goal, Seek::default(), welcome);
        session.entrant.insert(Entrant::new(code, goal.is_human())).join(&mut session.output);
        Ok(session)
    }

    fn idle(goal: Goal, usual_seek: Seek, welcome: &Welcome) -> Self {
        Self {
            name: welcome.name.clone(),
            goal,
            games_played: 0,
            usual_seek,
            features: welcome.features.clone(),
            accepted_variant: None,
            is_connected: true,
            is_leaving: false,
            seeking: Seeking::default(),
            entrant: None,
            watching: Watching::default(),
            seats: Seats::default(),
            last_game: None,
            earlier_request: None,
            agreed_rematches: 0,
            output: Output::default(),
        }
    }

    /// An entrant's last entry, once no game is to come.
    pub fn final_entry(&self) -> Option<&Entry> {
        self.entrant.as_ref().filter(|entrant| entrant.is_finished())?.entry.as_ref()
    }

    pub fn is_entrant(&self) -> bool {
        self.entrant.is_some()
    }

    /// How a person's tournament stands, once the server has told.
    pub fn tournament(&self) -> Option<&Tournament> {
        self.entrant.as_ref()?.tournament.as_deref()
    }

    /// The name that the server has welcomed.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn room(&self) -> Option<&str> {
        self.usual_seek.room.as_deref()
    }

    /// The time for a move that it asks for.
    pub fn clock(&self) -> Option<Duration> {
        self.usual_seek.move_ms.map(Duration::from_millis)
    }

    /// The one player whom its seek fits.
    pub fn sought_player(&self) -> Option<&str> {
        self.seeking.current()?.opponent.as_deref()
    }

    /// The game of those who have the room that it waits in.
    pub fn watched_game(&self) -> Option<&OnlineGame> {
        self.watching.game()
    }

    /// The wish of an opponent from before the last game to play again. It may be for either game.
    pub fn earlier_request(&self) -> Option<&RematchRequest> {
        self.earlier_request.as_ref()
    }

    /// The name of such an opponent, from accepting the request until the game starts.
    pub fn accepted_request(&self) -> Option<&str> {
        self.seeking.accepting().map(|request| &*request.name)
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
        match &self.entrant {
            Some(entrant) => !entrant.is_finished(),
            None => self.goal.counts_games() && !self.goal.is_reached(self.games_played),
        }
    }

    /// Whether the server still waits for an answer to this very turn.
    pub fn is_open(&self, turn: &OpenTurn) -> bool {
        self.seats.is_open(turn)
    }

    /// Whether it has left, and nobody waits for it any more.
    pub fn has_left(&self) -> bool {
        let is_awaited = self.seats.newest().is_some() || self.seeking.may_yet_start_a_game();
        self.is_leaving && (self.entrant.is_some() || !is_awaited)
    }

    pub fn is_seeking(&self) -> bool {
        self.seeking.has_seek()
    }

    /// Whether a game may start at any moment.
    pub fn awaits_a_game(&self) -> bool {
        self.is_seeking() || (self.entrant.is_some() && self.seats.newest().is_none())
    }

    /// Whether it plays all comers until it is stopped.
    pub fn stays(&self) -> bool {
        self.goal == Goal::Stay
    }

    /// Whether it never gives up on a server that has gone.
    pub fn waits_for_ever(&self) -> bool {
        self.stays() || self.entrant.is_some()
    }

    pub fn take_outgoing(&mut self) -> Drain<'_, ClientMessage> {
        self.output.messages.drain(..)
    }

    pub fn next_event(&mut self) -> Option<SessionEvent> {
        self.output.events.pop_front()
    }

    pub(super) fn keeps_series(&self) -> bool {
        self.features.contains(&Feature::Series)
    }

    /// Whether it has asked for a game that has not started.
    pub(super) fn awaits_start(&self) -> bool {
        // In a series the other side can return, so a request that has crossed a `left` may live on.
        let may_be_asking = |last: &LastGame| {
            last.rematch.awaits_answer() || (self.keeps_series() && last.has_asked)
        };
        self.seeking.has_seek() || self.last_game.as_ref().is_some_and(may_be_asking)
    }

    pub(super) fn is_last_game(&self, game: GameId) -> bool {
        self.last_game.as_ref().is_some_and(|last| last.id() == game)
    }

    pub(super) fn house_seek(&self, variant: Variant, level: AnyLevel, side: Option<Mark>) -> Seek {
        let mut seek = Seek::default();
        seek.set_house_level(Some(level));
        seek.variant = variant.unless_classic();
        seek.me = side;
        seek.move_ms = self.usual_seek.move_ms;
        seek
    }
}
