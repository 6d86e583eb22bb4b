//! One tournament in memory: who enters and leaves it, and how its rounds go.

use std::cmp::Reverse;
use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use rustc_hash::FxHashMap;
use ttt_protocol::internal::ByMark;
use ttt_protocol::internal::tournament::MoveTimes;
use ttt_protocol::wire::{Entry, TournamentStatus};

use super::timetable::{Due, Timetable};
use crate::manager::event::ConnectionId;
use crate::manager::player::Player;
use crate::manager::player_id::PlayerId;
use crate::manager::records::GameRecord;
use crate::manager::tournament_record::{Entrant, RowChange, TournamentChange, TournamentRecord};

pub struct Tournament {
    record: TournamentRecord,
    /// Where the games of each entrant who is present go.
    connections: FxHashMap<PlayerId, ConnectionId>,
    /// From the beginning on.
    timetable: Option<Timetable>,
    was_paused: bool,
    /// When a match is next due to go on.
    next_due: Option<Instant>,
    /// `None` while there is nothing to store, not even the header.
    unstored: Option<Vec<RowChange>>,
    /// Whether followers would see a change.
    has_news: bool,
}

impl Tournament {
    pub(super) fn new(record: TournamentRecord) -> Self {
        Self {
            record,
            connections: FxHashMap::default(),
            timetable: None,
            was_paused: false,
            next_due: None,
            unstored: Some(Vec::new()),
            has_news: false,
        }
    }

    pub(super) fn stored(record: TournamentRecord, grace: Duration, now: Instant) -> Self {
        let is_running = record.status() == TournamentStatus::Running;
        let timetable = is_running.then(|| Timetable::new(record.entrants.len(), grace, now));
        Self { timetable, unstored: None, ..Self::new(record) }
    }

    pub fn record(&self) -> &TournamentRecord {
        &self.record
    }

    /// The entry of each entrant who is present, and where it is to go.
    pub fn entries(&self) -> Vec<(ConnectionId, Entry)> {
        let ranking = self.record.scoreboard.ranking();
        let entries = ranking.iter().filter_map(|ranked| {
            let connection = self.connections.get(&self.record.entrants[ranked.seed].player)?;
            Some((*connection, self.record.entry_of(Some(ranked))))
        });
        entries.collect()
    }

    /// Enters a player who has not left, if need be. Returns the connection that it had before.
    pub(super) fn join(
        &mut self,
        player: &Player,
        connection: ConnectionId,
    ) -> Option<ConnectionId> {
        let seed = self.record.seed_of(player.id).unwrap_or_else(|| self.enter(player));
        self.record.entrants[seed].is_present = true;
        if let Some(timetable) = &mut self.timetable {
            timetable.on_join(seed);
        }
        self.has_news = true;
        self.connections.insert(player.id, connection)
    }

    /// Returns the connection that it had.
    pub(super) fn set_absent(&mut self, player: PlayerId) -> Option<ConnectionId> {
        let connection = self.connections.remove(&player)?;
        let seed = self.record.seed_of(player).expect("only an entrant has a connection");
        self.record.entrants[seed].is_present = false;
        self.has_news = true;
        Some(connection)
    }

    /// Takes an absent entrant's entry away, or after the beginning marks it as gone for good.
    pub(super) fn leave(&mut self, player: PlayerId, is_removed: bool) {
        let Some(seed) = self.record.seed_of(player) else { return };
        if self.record.status() != TournamentStatus::Open {
            self.record.entrants[seed].has_left = true;
            self.store_entrant(seed);
            return;
        }
        self.record.entrants.remove(seed);
        self.record.scoreboard.kinds.remove(seed);
        if is_removed {
            self.record.removed.push(player);
            self.store(RowChange::Removed(player));
        } else {
            self.store(RowChange::Withdrawn(player));
        }
    }

    pub(super) fn rename(&mut self, player: PlayerId, name: &Arc<str>) {
        if self.record.header.host == player {
            self.record.header.host_name = name.clone();
        }
        if let Some(seed) = self.record.seed_of(player) {
            self.record.entrants[seed].name = name.clone();
        }
        self.has_news = true;
    }

    /// Seeds the entrants by their `ratings`, and then by the order of joining.
    pub fn begin(&mut self, ratings: &FxHashMap<PlayerId, i32>, grace: Duration, now: Instant) {
        let record = &mut self.record;
        record.header.status = TournamentStatus::Running;
        record.entrants.sort_by_key(|entrant| Reverse(ratings[&entrant.player]));
        record.scoreboard.kinds = record.entrants.iter().map(|entrant| entrant.kind).collect();
        for seed in 0..self.record.entrants.len() {
            self.record.entrants[seed].place = seed;
            self.store_entrant(seed);
        }
        self.timetable = Some(Timetable::new(self.record.entrants.len(), grace, now));
        self.pair_next_round(now);
    }

    pub fn pair_next_round(&mut self, now: Instant) {
        self.record.scoreboard.pair_next_round();
        self.timetable_mut().start_afresh(now);
        for number in 0..self.record.scoreboard.this_round().len() {
            self.store_match(number);
        }
    }

    /// Counts the forfeits that are due, and returns the players of each game that is.
    pub fn take_due_games(&mut self, now: Instant) -> Vec<ByMark<ConnectionId>> {
        let is_paused = self.record.is_paused();
        let has_resumed = self.was_paused && !is_paused;
        self.was_paused = is_paused;
        if has_resumed {
            self.timetable_mut().start_afresh(now);
        }
        self.next_due = None;
        if is_paused {
            return Vec::new();
        }
        let matches = 0..self.record.scoreboard.this_round().len();
        let games = matches.filter_map(|number| self.go_on_with(number, now)).collect();
        if self.record.scoreboard.is_round_over() {
            self.next_due = Some(now);
        }
        games
    }

    /// Returns whether it is a game that this round was waiting for. Only damage makes another.
    pub fn on_game_started(&mut self, game: &GameRecord) -> bool {
        let Some((number, seeds)) = self.open_match_of(game) else { return false };
        if self.timetable_mut().is_playing(seeds[0]) {
            return false;
        }
        self.timetable_mut().on_game_started(seeds);
        let games = &mut self.record.scoreboard.this_round_mut()[number].games;
        // A game that has come through a restart is listed already.
        if !games.contains(&game.id) {
            games.push(game.id);
        }
        self.has_news = true;
        true
    }

    /// Counts a game that has started in this round. An aborted one is played anew.
    pub fn on_game_ended(&mut self, game: &GameRecord, times: ByMark<MoveTimes>, now: Instant) {
        let (number, seeds) = self.open_match_of(game).expect("its match has waited for it");
        let pause = self.record.header.terms.pause_for(&self.record.scoreboard.kinds);
        self.timetable_mut().on_game_ended(seeds, now + pause);
        let Some(ending) = game.ending.filter(|ending| ending.counts()) else { return };

        let winner = ending.winner.and_then(|mark| self.record.seed_of(game.seats[mark].player));
        let first_is_x = game.seats.x.player == self.record.entrants[seeds[0]].player;
        let times = if first_is_x { times } else { times.swapped() };
        let pairing = &mut self.record.scoreboard.this_round_mut()[number];
        pairing.count_game(winner);
        pairing.times[0].add(times.x);
        pairing.times[1].add(times.o);
        self.store_match(number);
    }

    /// None of its games may be running. Returns the connections that its entrants had.
    pub(super) fn finish(&mut self) -> Vec<ConnectionId> {
        self.record.header.status = TournamentStatus::Finished;
        self.next_due = None;
        self.unstored.get_or_insert_default();
        self.has_news = true;
        for seed in 0..self.record.entrants.len() {
            self.store_entrant(seed);
        }
        self.connections.values().copied().collect()
    }

    pub(super) fn next_due(&self) -> Option<Instant> {
        self.next_due
    }

    pub(super) fn take_news(&mut self) -> bool {
        mem::take(&mut self.has_news)
    }

    pub(super) fn take_change(&mut self, now: SystemTime) -> Option<TournamentChange> {
        let rows = self.unstored.take()?;
        self.record.header.active_at = now;
        Some(TournamentChange { header: self.record.header.clone(), rows })
    }

    pub(super) fn has_unstored_change(&self) -> bool {
        self.unstored.is_some()
    }

    fn enter(&mut self, player: &Player) -> usize {
        let entrants = &mut self.record.entrants;
        let seed = entrants.len();
        entrants.push(Entrant {
            player: player.id,
            name: player.name.text().clone(),
            kind: player.kind,
            place: entrants.last().map_or(0, |last| last.place + 1),
            has_left: false,
            is_present: false,
        });
        self.record.scoreboard.kinds.push(player.kind);
        self.store_entrant(seed);
        seed
    }

    /// Does what is due in one match of this round, short of starting its game.
    fn go_on_with(&mut self, number: usize, now: Instant) -> Option<ByMark<ConnectionId>> {
        let TournamentRecord { scoreboard, entrants, .. } = &mut self.record;
        let pairing = &scoreboard.this_round()[number];
        let seeds = pairing.both().filter(|_| !scoreboard.is_done(pairing))?;
        match self.timetable.as_mut()?.decide(seeds, entrants, now) {
            Due::Nothing => {}
            Due::NothingUntil(at) => self.next_due = Some(self.next_due.unwrap_or(at).min(at)),
            Due::Forfeit(result) => {
                let games = scoreboard.games_in_a_match;
                scoreboard.this_round_mut()[number].results.resize(games, result);
                self.store_match(number);
            }
            Due::Game => {
                let [x, o] = seeds.map(|seed| self.connections[&entrants[seed].player]);
                let players = ByMark { x, o };
                return Some(if pairing.results.is_empty() { players } else { players.swapped() });
            }
        }
        None
    }

    /// The number and the seeds of this round's match between a game's players, unless it is done.
    fn open_match_of(&self, game: &GameRecord) -> Option<(usize, [usize; 2])> {
        let x = self.record.seed_of(game.seats.x.player)?;
        let o = self.record.seed_of(game.seats.o.player)?;
        let scoreboard = &self.record.scoreboard;
        scoreboard.this_round().iter().enumerate().find_map(|(number, pairing)| {
            let seeds = pairing.both().filter(|&seeds| seeds == [x, o] || seeds == [o, x])?;
            (!scoreboard.is_done(pairing)).then_some((number, seeds))
        })
    }

    fn timetable_mut(&mut self) -> &mut Timetable {
        self.timetable.as_mut().expect("a tournament with a round has begun")
    }

    fn store_entrant(&mut self, seed: usize) {
        self.store(RowChange::Entrant(self.record.entrants[seed].clone()));
    }

    fn store_match(&mut self, number: usize) {
        let scoreboard = &self.record.scoreboard;
        let pairing = scoreboard.this_round()[number].clone();
        self.store(RowChange::Match { round: scoreboard.rounds.len(), number, pairing });
    }

    fn store(&mut self, change: RowChange) {
        self.unstored.get_or_insert_default().push(change);
        self.has_news = true;
    }
}
