//! The tournaments in memory, with their deadlines and the index of who has joined from where.
//!
//! A finished one stays until it is stored, and its followers have been told.

use std::collections::BTreeSet;
use std::mem;
use std::ops::Index;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use ttt_protocol::wire::TournamentStatus;

use super::tournament::Tournament;
use crate::limits;
use crate::manager::deadlines::Deadlines;
use crate::manager::event::ConnectionId;
use crate::manager::multimap::MultiMap;
use crate::manager::player::Player;
use crate::manager::player_id::PlayerId;
use crate::manager::records::Changes;
use crate::manager::time::Now;
use crate::manager::tournament_record::{TournamentCode, TournamentRecord};

#[derive(Default)]
pub struct Tournaments {
    slots: FxHashMap<TournamentCode, Slot>,
    joined: MultiMap<ConnectionId, TournamentCode>,
    timers: Deadlines<TournamentCode>,
    idle_checks: Deadlines<TournamentCode>,
    /// Those that this batch has changed.
    touched: BTreeSet<TournamentCode>,
    finished: Vec<TournamentCode>,
}

struct Slot {
    tournament: Tournament,
    /// It is never after the moment at which nothing will have happened for too long.
    idle_check: Instant,
}

impl Tournaments {
    pub fn holds(&self, code: TournamentCode) -> bool {
        self.slots.contains_key(&code)
    }

    /// The record of a tournament that has not finished.
    pub fn unfinished(&self, code: TournamentCode) -> Option<&TournamentRecord> {
        let record = self.slots.get(&code)?.tournament.record();
        (record.status() != TournamentStatus::Finished).then_some(record)
    }

    pub fn all_unfinished(&self) -> impl Iterator<Item = &TournamentRecord> {
        self.slots.keys().filter_map(|&code| self.unfinished(code))
    }

    pub fn add_new(&mut self, record: TournamentRecord, now: Instant) {
        self.add(Tournament::new(record), now + limits::IDLE_TOURNAMENT);
    }

    pub fn add_stored(&mut self, record: TournamentRecord, grace: Duration, now: Instant) {
        self.add(Tournament::stored(record, grace, now), now);
    }

    /// Every change to a tournament comes through here, so none can miss the store or its timer.
    pub fn update<T>(
        &mut self,
        code: TournamentCode,
        change: impl FnOnce(&mut Tournament) -> T,
    ) -> T {
        let slot = self.slots.get_mut(&code).expect("only a tournament in memory is changed");
        if let Some(timer) = slot.tournament.next_due() {
            self.timers.remove(timer, code);
        }
        let result = change(&mut slot.tournament);
        if let Some(timer) = slot.tournament.next_due() {
            self.timers.insert(timer, code);
        }
        self.touched.insert(code);
        result
    }

    /// Has the player's games go to `connection`. Returns the one that got them before.
    pub fn join(
        &mut self,
        code: TournamentCode,
        player: &Player,
        connection: ConnectionId,
    ) -> Option<ConnectionId> {
        let before = self.update(code, |tournament| tournament.join(player, connection));
        if let Some(before) = before {
            self.joined.remove(before, code);
        }
        self.joined.insert(connection, code);
        before
    }

    /// Returns the connection that the player had joined from.
    pub fn leave(
        &mut self,
        code: TournamentCode,
        player: PlayerId,
        is_removed: bool,
    ) -> Option<ConnectionId> {
        let connection = self.set_absent(code, player);
        self.update(code, |tournament| tournament.leave(player, is_removed));
        connection
    }

    pub fn on_disconnect(&mut self, connection: ConnectionId, player: PlayerId) {
        while let Some(code) = self.joined.first(connection) {
            assert_eq!(self.set_absent(code, player), Some(connection));
        }
    }

    /// Renames are rare, and tournaments few, so no index is kept for this.
    pub fn rename(&mut self, player: PlayerId, name: &Arc<str>) {
        let names_it = |record: &&TournamentRecord| {
            record.header.host == player || record.seed_of(player).is_some()
        };
        let records = self.slots.values().map(|slot| slot.tournament.record());
        let codes: Vec<_> = records.filter(names_it).map(|record| record.header.code).collect();
        for code in codes {
            self.update(code, |tournament| tournament.rename(player, name));
        }
    }

    /// None of its games may be running.
    pub fn finish(&mut self, code: TournamentCode) {
        for connection in self.update(code, Tournament::finish) {
            self.joined.remove(connection, code);
        }
        self.idle_checks.remove(self.slots[&code].idle_check, code);
        self.finished.push(code);
    }

    /// A deadline keeps the server waking up. So while nobody is there to hear of it, the end of an
    /// idle tournament waits for the next event.
    pub fn next_deadline(&self, has_followers: bool) -> Option<Instant> {
        let is_heard = has_followers || !self.joined.is_empty();
        let idle_check = self.idle_checks.next().filter(|_| is_heard);
        [self.timers.next(), idle_check].into_iter().flatten().min()
    }

    /// The next tournament in which nothing has happened for too long. It must then be finished.
    pub fn pop_idle(&mut self, now: Now) -> Option<TournamentCode> {
        loop {
            let code = self.idle_checks.pop_due(now.instant)?;
            let slot = self.slots.get_mut(&code).expect("a tournament with a check is in memory");
            let mut idle = Duration::ZERO;
            if !slot.tournament.has_unstored_change() {
                let active_at = slot.tournament.record().header.active_at;
                idle = now.wall.duration_since(active_at).unwrap_or_default();
            }
            if idle >= limits::IDLE_TOURNAMENT {
                return Some(code);
            }
            slot.idle_check = now.instant + limits::IDLE_TOURNAMENT.saturating_sub(idle);
            self.idle_checks.insert(slot.idle_check, code);
        }
    }

    /// Those that may be able to go on: this batch has changed them, or their timer has rung.
    pub fn woken(&mut self, now: Instant) -> Vec<TournamentCode> {
        while let Some(code) = self.timers.pop_due(now) {
            self.touched.insert(code);
        }
        self.touched.iter().copied().collect()
    }

    /// Whether followers would see a change since this was last asked.
    pub fn take_news(&mut self, code: TournamentCode) -> bool {
        self.slots.get_mut(&code).is_some_and(|slot| slot.tournament.take_news())
    }

    /// Adds what must be stored to `changes`, and drops the finished ones that nobody follows.
    pub fn take_changes(
        &mut self,
        changes: &mut Changes,
        now: Now,
        is_followed: impl Fn(TournamentCode) -> bool,
    ) {
        for code in mem::take(&mut self.touched) {
            let slot = self.slots.get_mut(&code).expect("only this function drops a tournament");
            changes.tournaments.extend(slot.tournament.take_change(now.wall));
        }
        for code in self.finished.extract_if(.., |code| !is_followed(*code)) {
            self.slots.remove(&code);
        }
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty() && self.joined.is_empty() && self.idle_checks.next().is_none()
    }

    fn add(&mut self, tournament: Tournament, idle_check: Instant) {
        let code = tournament.record().header.code;
        self.slots.insert(code, Slot { tournament, idle_check });
        self.idle_checks.insert(idle_check, code);
        self.touched.insert(code);
    }

    fn set_absent(&mut self, code: TournamentCode, player: PlayerId) -> Option<ConnectionId> {
        let connection = self.update(code, |tournament| tournament.set_absent(player))?;
        self.joined.remove(connection, code);
        Some(connection)
    }
}

impl Index<TournamentCode> for Tournaments {
    type Output = Tournament;

    fn index(&self, code: TournamentCode) -> &Tournament {
        &self.slots.get(&code).expect("the tournament is in memory").tournament
    }
}
