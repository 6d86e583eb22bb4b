//! The series that may go on. A series is known by its latest game, which carries the score.
//!
//! It lapses by the wall clock, which runs on through a restart. Nobody is told of that, so it sets
//! no deadline, and is forgotten at the next batch.

use std::collections::{BTreeSet, HashMap};
use std::time::SystemTime;

use rustc_hash::FxHashMap;
use ttt_protocol::internal::ByMark;
use ttt_protocol::wire::{GameId, Kind};

use super::fingerprint::Fingerprint;
use super::multimap::MultiMap;
use super::records::{GameRecord, PlayerId};
use crate::limits;

/// Two names, the lower number first. They have one series at a time.
type Pair = (PlayerId, PlayerId);

pub(super) struct Series {
    /// Each goes by its latest game.
    entries: FxHashMap<GameId, SeriesEntry>,
    by_pair: FxHashMap<Pair, GameId>,
    by_person: MultiMap<PlayerId, GameId>,
    /// The newest one between two people. Strangers choose the keys, so this hasher resists flooding.
    by_room: HashMap<Fingerprint, GameId>,
    /// Those whose latest game is over, by when it ended.
    ended: BTreeSet<(SystemTime, GameId)>,
}

struct SeriesEntry {
    latest: GameRecord,
    /// One of the two has turned to another game, so their room is open to anyone.
    is_given_up: bool,
    /// How often the next game has been asked for.
    requests: u32,
}

impl Series {
    pub fn new() -> Self {
        Self {
            entries: FxHashMap::default(),
            by_pair: FxHashMap::default(),
            by_person: MultiMap::new(),
            by_room: HashMap::new(),
            ended: BTreeSet::new(),
        }
    }

    /// The game, if it is the latest of a series.
    pub fn get(&self, game: GameId) -> Option<GameRecord> {
        self.entries.get(&game).map(|entry| entry.latest)
    }

    pub fn between(&self, players: ByMark<PlayerId>) -> Option<GameRecord> {
        self.get(*self.by_pair.get(&pair(players))?)
    }

    /// The latest games of a person's most recent series, newest first.
    pub fn of_person(&self, person: PlayerId) -> impl Iterator<Item = GameRecord> {
        let newest = self.by_person.get(person).rev().take(limits::INBOX_ROWS);
        newest.map(|game| self.entries[&game].latest)
    }

    /// The latest game of the two people who have played last in a room.
    pub fn in_room(&self, room: Fingerprint) -> Option<GameRecord> {
        self.get(*self.by_room.get(&room)?)
    }

    /// Whether neither of its two people has turned to another game since `latest`.
    pub fn is_kept_up(&self, latest: &GameRecord) -> bool {
        let is_newest_of = |person| self.by_person.get(person).next_back() == Some(latest.id);
        latest.seats.into_iter().all(|seat| is_newest_of(seat.player))
            && !self.entries[&latest.id].is_given_up
    }

    /// Notes that a person has turned to another game, and returns the series that it has left.
    pub fn give_up(&mut self, person: PlayerId) -> Option<GameRecord> {
        let game = self.by_person.get(person).next_back()?;
        let entry = self.entries.get_mut(&game).expect("the index follows the series");
        entry.is_given_up = true;
        Some(entry.latest)
    }

    /// Counts a request for the game after `latest`, and returns how many there have been.
    pub fn count_request(&mut self, latest: GameId) -> u32 {
        let entry = self.entries.get_mut(&latest).expect("only a series is asked to go on");
        entry.requests = entry.requests.saturating_add(1);
        entry.requests
    }

    /// Takes note of a game of a series that has started or ended, unless a later one has started.
    pub fn record(&mut self, game: GameRecord) {
        let players = game.seats.map(|seat| seat.player);
        if let Some(before) = self.between(players) {
            if before.id > game.id {
                return;
            }
            self.remove(before.id);
        }
        self.by_pair.insert(pair(players), game.id);
        for person in people(&game) {
            self.by_person.insert(person, game.id);
        }
        if let Some(room) = game.setup.room.filter(|_| game.is_between_people()) {
            self.by_room.insert(room, game.id);
        }
        if let Some(time) = game.ended_at {
            self.ended.insert((time, game.id));
        }
        self.entries.insert(game.id, SeriesEntry { latest: game, is_given_up: false, requests: 0 });
    }

    /// Forgets the oldest series if it has lapsed, or if there are too many, and returns it.
    pub fn pop_lapsed(&mut self, now: SystemTime) -> Option<GameRecord> {
        let &(ended_at, game) = self.ended.first()?;
        let has_lapsed = ended_at + limits::SERIES_TIME <= now;
        (has_lapsed || self.ended.len() > limits::SERIES).then(|| self.remove(game))
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
            && self.by_pair.is_empty()
            && self.by_person.is_empty()
            && self.by_room.is_empty()
            && self.ended.is_empty()
    }

    fn remove(&mut self, game: GameId) -> GameRecord {
        let latest = self.entries.remove(&game).expect("the indexes follow the series").latest;
        self.by_pair.remove(&pair(latest.seats.map(|seat| seat.player)));
        for person in people(&latest) {
            self.by_person.remove(person, game);
        }
        if let Some(room) = latest.setup.room
            && self.by_room.get(&room) == Some(&game)
        {
            self.by_room.remove(&room);
        }
        if let Some(time) = latest.ended_at {
            self.ended.remove(&(time, game));
        }
        latest
    }
}

fn pair(ByMark { x, o }: ByMark<PlayerId>) -> Pair {
    (x.min(o), x.max(o))
}

fn people(game: &GameRecord) -> impl Iterator<Item = PlayerId> + use<> {
    game.seats.into_iter().filter(|seat| seat.kind == Kind::Human).map(|seat| seat.player)
}
