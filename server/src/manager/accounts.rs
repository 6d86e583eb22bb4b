//! The names that are in use. An account stays here while it has a connection, a seat or a change
//! that is not stored, so memory follows who is present and not the history.

use std::collections::{BTreeSet, HashMap};
use std::mem;

use rustc_hash::FxHashMap;
use ttt_protocol::Mark;
use ttt_protocol::internal::{ByMark, Name, NameKey};
use ttt_protocol::strategy::Level;
use ttt_protocol::wire::{GameId, Kind, Profile};

use super::rating::{rate, rounded};
use super::table::Player;
use super::{Account, Changes, PlayerId, Sitter, Standing};

pub(super) struct Accounts {
    entries: FxHashMap<PlayerId, Box<Entry>>,
    /// Strangers choose the keys, so this keeps the hasher that resists flooding.
    ids: HashMap<NameKey, PlayerId>,
    house: Vec<(Level, Player)>,
    /// Entries that may have something to store, or may be needed no more.
    touched: Vec<PlayerId>,
    last_id: PlayerId,
    guests: u64,
    guests_changed: bool,
}

struct Entry {
    account: Account,
    holders: u32,
    /// Its claimed seats in running games.
    seats: BTreeSet<(GameId, Mark)>,
    row: Row,
    standing_changed: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Row {
    /// A guest gets none until its first game.
    Unneeded,
    Due,
    Stored,
}

impl Accounts {
    pub fn new(stored: Vec<Account>, last_id: PlayerId, guests: u64) -> Self {
        let mut accounts = Self {
            entries: FxHashMap::default(),
            ids: HashMap::new(),
            house: Vec::new(),
            touched: Vec::new(),
            last_id,
            guests,
            guests_changed: false,
        };
        for account in stored {
            accounts.insert(account, Row::Stored);
        }
        for &level in Level::ALL {
            let name = Name::house(level);
            let id = accounts.admit(&name, None);
            accounts.house.push((level, Player { id, name, kind: Kind::Bot, claimed: true }));
        }
        accounts
    }

    pub fn find(&self, key: &NameKey) -> Option<&Account> {
        self.ids.get(key).map(|id| &self.entries[id].account)
    }

    pub fn name(&self, id: PlayerId) -> &Name {
        &self.entries[&id].account.name
    }

    /// Holds the account of `name`: the one in memory, else the `stored` one, else a new one.
    pub fn admit(&mut self, name: &Name, stored: Option<Account>) -> PlayerId {
        let id = match (self.find(&name.key()), stored) {
            (Some(account), _) => account.id,
            (None, Some(account)) => self.insert(account, Row::Stored),
            (None, None) => {
                self.last_id.0 += 1;
                let (id, name, standing) = (self.last_id, name.clone(), Standing::default());
                self.insert(Account { id, name, token_hash: None, standing }, Row::Unneeded)
            }
        };
        self.entry(id).holders += 1;
        id
    }

    /// Undoes one [`admit`](Self::admit) or [`sit`](Self::sit).
    pub fn release(&mut self, id: PlayerId) {
        self.touch(id).holders -= 1;
    }

    pub fn make_up_name(&mut self) -> Name {
        self.guests += 1;
        self.guests_changed = true;
        Name::guest(self.guests)
    }

    /// Gives the account to the token, spelled as the claimant spells it.
    pub fn claim(&mut self, id: PlayerId, name: Name, token_hash: [u8; 32]) {
        let entry = self.touch(id);
        entry.account.name = name;
        entry.account.token_hash = Some(token_hash);
        entry.row = Row::Due;
    }

    pub fn house_player(&self, level: Level) -> Option<&Player> {
        self.house.iter().find(|(own, _)| *own == level).map(|(_, player)| player)
    }

    pub fn house_level(&self, id: PlayerId) -> Option<Level> {
        self.house.iter().find(|(_, player)| player.id == id).map(|&(level, _)| level)
    }

    pub fn last_game(&self, id: PlayerId) -> Option<GameId> {
        self.entries[&id].account.standing.last_game
    }

    /// Holds the account for a game. Its `last_game` is stored only when a game ends; until then a
    /// restart finds the running game, and comes through here again.
    pub fn sit(&mut self, game: GameId, mark: Mark, sitter: Sitter) {
        let entry = self.touch(sitter.player);
        entry.holders += 1;
        entry.account.standing.last_game = entry.account.standing.last_game.max(Some(game));
        if sitter.claimed {
            entry.seats.insert((game, mark));
        }
        if entry.row == Row::Unneeded {
            entry.row = Row::Due;
        }
    }

    /// Gives up both seats of a game that has ended.
    pub fn stand_up(&mut self, game: GameId, sitters: ByMark<Sitter>) {
        for mark in Mark::ALL {
            let entry = self.touch(sitters[mark].player);
            entry.seats.remove(&(game, mark));
            entry.standing_changed = true;
        }
    }

    pub fn rate(&mut self, sitters: ByMark<Sitter>, winner: Option<Mark>) {
        let before = ByMark::from_fn(|mark| self.entries[&sitters[mark].player].account.standing);
        let after = rate(before, winner);
        for mark in Mark::ALL {
            let entry = self.touch(sitters[mark].player);
            entry.account.standing = Standing { kind: sitters[mark].kind, ..after[mark] };
            entry.standing_changed = true;
        }
    }

    pub fn seats(&self, id: PlayerId) -> impl Iterator<Item = (GameId, Mark)> {
        self.entries[&id].seats.iter().copied()
    }

    pub fn profile(&self, player: &Player) -> Profile {
        let rating = self.entries[&player.id].account.standing.rating;
        let rated = player.claimed.then(|| rounded(rating.rating, rating.deviation));
        Profile::new(player.name.text().clone(), player.kind, rated)
    }

    pub fn take_changes(&mut self, changes: &mut Changes) {
        changes.guests = mem::take(&mut self.guests_changed).then_some(self.guests);
        self.touched.sort_unstable();
        self.touched.dedup();
        for id in self.touched.drain(..) {
            let Some(entry) = self.entries.get_mut(&id) else { continue };
            if entry.row == Row::Due {
                entry.row = Row::Stored;
                entry.standing_changed = true;
                changes.accounts.push(entry.account.clone());
            }
            if mem::take(&mut entry.standing_changed) {
                changes.standings.push((id, entry.account.standing));
            }
            if entry.holders == 0 {
                self.ids.remove(&entry.account.name.key());
                self.entries.remove(&id);
            }
        }
    }

    #[cfg(test)]
    pub fn holds_only_the_house(&self) -> bool {
        [self.entries.len(), self.ids.len()] == [self.house.len(); 2]
            && self.entries.values().all(|entry| entry.holders == 1 && entry.seats.is_empty())
    }

    fn insert(&mut self, account: Account, row: Row) -> PlayerId {
        let id = account.id;
        self.ids.insert(account.name.key(), id);
        let entry =
            Entry { account, holders: 0, seats: BTreeSet::new(), row, standing_changed: false };
        self.entries.insert(id, Box::new(entry));
        id
    }

    fn touch(&mut self, id: PlayerId) -> &mut Entry {
        self.touched.push(id);
        self.entry(id)
    }

    fn entry(&mut self, id: PlayerId) -> &mut Entry {
        self.entries.get_mut(&id).expect("an account stays in memory while it is held")
    }
}
