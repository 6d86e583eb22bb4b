//! Who follows which tournament, and when each is next told how it stands.

use std::mem;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use crate::manager::deadlines::Deadlines;
use crate::manager::event::ConnectionId;
use crate::manager::multimap::MultiMap;
use crate::manager::tournament_record::TournamentCode;

/// Between two updates for one follower.
const UPDATE_GAP: Duration = Duration::from_millis(500);

/// A crowd is told in helpings of about this many rows of standings, with a gap between them, so
/// that writing to it holds up no game.
const ROWS_AT_ONCE: usize = 32 * 1024;
const GAP_IN_A_CROWD: Duration = Duration::from_millis(20);

/// What a message costs apart from its standings, counted in rows.
const ROWS_FOR_A_MESSAGE: usize = 32;

pub struct TournamentFollowers {
    followers: FxHashMap<ConnectionId, Follower>,
    by_tournament: MultiMap<TournamentCode, ConnectionId>,
    /// Those who know the newest. All others are in `updates`.
    up_to_date: MultiMap<TournamentCode, ConnectionId>,
    updates: Deadlines<ConnectionId>,
    no_update_before: Instant,
    /// Who is answered at the end of this batch, whether it follows or not.
    askers: Vec<(ConnectionId, TournamentCode)>,
}

#[derive(Clone, Copy)]
struct Follower {
    code: TournamentCode,
    next_update: Instant,
}

impl TournamentFollowers {
    pub fn new(now: Instant) -> Self {
        Self {
            followers: FxHashMap::default(),
            by_tournament: MultiMap::default(),
            up_to_date: MultiMap::default(),
            updates: Deadlines::default(),
            no_update_before: now,
            askers: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.followers.is_empty()
    }

    pub fn is_followed(&self, code: TournamentCode) -> bool {
        self.by_tournament.count(code) > 0
    }

    pub fn follows(&self, connection: ConnectionId, code: TournamentCode) -> bool {
        self.by_tournament.contains(code, connection)
    }

    /// Makes it a follower that has just been told, of this tournament alone.
    pub fn follow(&mut self, connection: ConnectionId, code: TournamentCode, now: Instant) {
        self.unfollow(connection);
        self.followers.insert(connection, Follower { code, next_update: now + UPDATE_GAP });
        self.by_tournament.insert(code, connection);
        self.up_to_date.insert(code, connection);
    }

    pub fn unfollow(&mut self, connection: ConnectionId) {
        let Some(Follower { code, next_update }) = self.followers.remove(&connection) else {
            return;
        };
        self.by_tournament.remove(code, connection);
        if self.up_to_date.contains(code, connection) {
            self.up_to_date.remove(code, connection);
        } else {
            self.updates.remove(next_update, connection);
        }
    }

    /// A connection reads on only after that batch, so its replies still keep their order.
    pub fn answer_after_batch(&mut self, connection: ConnectionId, code: TournamentCode) {
        self.askers.push((connection, code));
    }

    pub fn take_askers(&mut self) -> Vec<(ConnectionId, TournamentCode)> {
        mem::take(&mut self.askers)
    }

    pub fn on_change(&mut self, code: TournamentCode) {
        while let Some(connection) = self.up_to_date.first(code) {
            self.up_to_date.remove(code, connection);
            self.updates.insert(self.followers[&connection].next_update, connection);
        }
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.updates.next().map(|at| at.max(self.no_update_before))
    }

    /// Those who are to be told now. Each must then [follow](Self::follow) anew, or no more.
    pub fn take_due(
        &mut self,
        now: Instant,
        rows_of: impl Fn(TournamentCode) -> usize,
    ) -> Vec<(ConnectionId, TournamentCode)> {
        let mut due = Vec::new();
        let mut rows = 0;
        while now >= self.no_update_before
            && rows < ROWS_AT_ONCE
            && let Some(connection) = self.updates.pop_due(now)
        {
            let code = self.followers[&connection].code;
            rows += rows_of(code) + ROWS_FOR_A_MESSAGE;
            due.push((connection, code));
        }
        if !due.is_empty() {
            self.no_update_before = now + GAP_IN_A_CROWD;
        }
        due
    }
}
