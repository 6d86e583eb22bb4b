//! The series that may go on. A series is known by its latest game, which carries the score.
//!
//! It lapses by the wall clock, which runs on through a restart.

use std::collections::{BTreeSet, HashMap};
use std::time::SystemTime;

use rustc_hash::FxHashMap;
use ttt_protocol::Mark;
use ttt_protocol::internal::ByMark;
use ttt_protocol::wire::GameId;

use super::multimap::MultiMap;
use super::player_id::PlayerId;
use super::records::{GameRecord, Pair};
use super::room::Room;
use crate::limits;

#[derive(Default)]
pub(super) struct Series {
    /// Each goes by its latest game.
    entries: FxHashMap<GameId, SeriesEntry>,
    /// Two names have one series at a time.
    by_pair: FxHashMap<Pair, GameId>,
    by_person: MultiMap<PlayerId, GameId>,
    /// The newest one between two people. Strangers choose the keys, so this hasher resists flooding.
    by_room: HashMap<Room, GameId>,
    /// Those whose latest game is over, by when it ended.
    ended: BTreeSet<(SystemTime, GameId)>,
}

struct SeriesEntry {
    latest: GameRecord,
    /// One of the two has turned to another game, so their room is open to anyone.
    is_given_up: bool,
    /// How often each side has asked for the next game.
    requests: ByMark<u32>,
}

impl Series {
    /// The game, if it is the latest of a series.
    pub fn get(&self, game: GameId) -> Option<GameRecord> {
        self.entries.get(&game).map(|entry| entry.latest)
    }

    pub fn between(&self, pair: Pair) -> Option<GameRecord> {
        self.get(*self.by_pair.get(&pair)?)
    }

    /// The latest games of a person's most recent series, newest first.
    pub fn of_person(&self, person: PlayerId) -> impl Iterator<Item = GameRecord> {
        let newest = self.by_person.get(person).rev().take(limits::RECENT_SERIES);
        newest.map(|game| self.entries[&game].latest)
    }

    pub fn newest_of(&self, person: PlayerId) -> Option<GameRecord> {
        self.of_person(person).next()
    }

    /// The latest game of the two people who have played last in a room.
    pub fn in_room(&self, room: Room) -> Option<GameRecord> {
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

    /// Counts a side's request for the game after `latest`, and returns how many it has made.
    pub fn count_request(&mut self, latest: GameId, side: Mark) -> u32 {
        let entry = self.entries.get_mut(&latest).expect("only a series is asked to go on");
        entry.requests[side] = entry.requests[side].saturating_add(1);
        entry.requests[side]
    }

    /// Makes a game that has started or ended the latest of its players' series.
    pub fn record(&mut self, game: &GameRecord) {
        if let Some(before) = self.between(game.pair()) {
            self.remove(before.id);
        }
        self.by_pair.insert(game.pair(), game.id);
        for person in game.people() {
            self.by_person.insert(person, game.id);
        }
        if let Some(room) = game.friends_room() {
            self.by_room.insert(room, game.id);
        }
        if let Some(time) = game.ended_at {
            self.ended.insert((time, game.id));
        }
        let entry = SeriesEntry { latest: *game, is_given_up: false, requests: ByMark::default() };
        self.entries.insert(game.id, entry);
    }

    pub fn next_to_lapse(&self) -> Option<GameRecord> {
        let &(_, game) = self.ended.first()?;
        self.get(game)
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
        self.by_pair.remove(&latest.pair());
        for person in latest.people() {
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
