//! The names that are in use. An account stays here while it has a connection, a seat or a change
//! that is not stored, so memory follows who is present and not the history.

use std::collections::HashMap;
use std::mem;

use rustc_hash::FxHashMap;
use ttt_protocol::Mark;
use ttt_protocol::internal::{AnyLevel, ByMark, ByVariant, Name, NameKey, Rating, VARIANTS};
use ttt_protocol::wire::{Kind, Profile, Variant};

use super::player::Player;
use super::player_id::PlayerId;
use super::records::{Account, Changes, GameRecord};
use super::stats::{PlayerStats, rate};

pub(super) struct Accounts {
    entries: FxHashMap<PlayerId, Box<AccountEntry>>,
    /// Strangers choose the keys, so this keeps the hasher that resists flooding.
    by_name: HashMap<NameKey, PlayerId>,
    house: Vec<(AnyLevel, Player)>,
    /// Entries that may have something to store, or may be needed no more.
    touched: Vec<PlayerId>,
    last_id: PlayerId,
    made_up_names: u64,
    has_made_up_a_name: bool,
}

struct AccountEntry {
    account: Account,
    row: RowState,
    stats_changed: ByVariant<bool>,
    key_changed: bool,
}

/// How an account stands in the store.
#[derive(Clone, Copy, PartialEq)]
enum RowState {
    /// A guest gets no row until its first game.
    NotNeeded,
    ToBeWritten,
    Written,
}

impl Accounts {
    pub fn new(stored: Vec<Account>, last_id: PlayerId, made_up_names: u64) -> Self {
        let mut accounts = Self {
            entries: FxHashMap::default(),
            by_name: HashMap::new(),
            house: Vec::new(),
            touched: Vec::new(),
            last_id,
            made_up_names,
            has_made_up_a_name: false,
        };
        for account in stored {
            accounts.add_stored(account);
        }
        for level in AnyLevel::ALL {
            let name = Name::house(level);
            let id = accounts.find_or_create(&name);
            accounts.house.push((level, Player::new(id, name, Kind::Bot, true)));
        }
        accounts
    }

    pub fn get(&self, id: PlayerId) -> &Account {
        &self.entries.get(&id).expect("an account stays in memory while it is in use").account
    }

    pub fn holds(&self, id: PlayerId) -> bool {
        self.entries.contains_key(&id)
    }

    pub fn has_been_given_out(&self, id: PlayerId) -> bool {
        id <= self.last_id
    }

    pub fn find(&self, name: &NameKey) -> Option<&Account> {
        self.by_name.get(name).map(|&id| self.get(id))
    }

    pub fn profile(&self, player: &Player, variant: Variant) -> Profile {
        let rating = player.claimed.then(|| self.get(player.id).stats[variant].rating());
        Profile::new(player.name.text().clone(), player.kind, rating)
    }

    /// Today's ratings of a game's players.
    pub fn ratings_in(&self, game: &GameRecord) -> ByMark<Rating> {
        self.stats_of(game).map(|stats| stats.rating())
    }

    pub fn house_player(&self, level: AnyLevel) -> &Player {
        let found = self.house.iter().find(|(own, _)| *own == level);
        &found.expect("the house has a player for every level").1
    }

    /// The level that an account is. Only a damaged row has one in a game that it does not play.
    pub fn house_level(&self, id: PlayerId, variant: Variant) -> Option<AnyLevel> {
        let (level, _) = self.house.iter().find(|(_, player)| player.id == id)?;
        level.check(variant).ok()
    }

    /// Brings an account from the store into memory, which must not hold it yet.
    pub fn add_stored(&mut self, account: Account) {
        self.insert(account, RowState::Written);
    }

    pub fn find_or_create(&mut self, name: &Name) -> PlayerId {
        let key = name.key();
        if let Some(account) = self.find(&key) {
            return account.id;
        }
        self.last_id.0 += 1;
        let id = self.last_id;
        let stats = ByVariant::default();
        self.insert(
            Account { id, name: name.clone(), key, token_hash: None, stats },
            RowState::NotNeeded,
        );
        id
    }

    pub fn make_up_name(&mut self) -> Name {
        self.made_up_names += 1;
        self.has_made_up_a_name = true;
        Name::guest(self.made_up_names)
    }

    /// Gives the account to the token, spelled as the claimant spells it.
    pub fn claim(&mut self, id: PlayerId, name: Name, token_hash: [u8; 32]) {
        let entry = self.touch(id);
        entry.account.name = name;
        entry.account.token_hash = Some(token_hash);
        entry.row = RowState::ToBeWritten;
    }

    /// Files the account under a name whose key no other account has.
    pub fn rename(&mut self, id: PlayerId, name: Name, key: NameKey) {
        let entry = self.touch(id);
        entry.account.name = name;
        let old_key = mem::replace(&mut entry.account.key, key.clone());
        if entry.row != RowState::NotNeeded {
            entry.row = RowState::ToBeWritten;
            entry.key_changed = true;
        }
        self.by_name.remove(&old_key);
        let other = self.by_name.insert(key, id);
        assert!(other.is_none(), "a key has one account");
    }

    /// Makes `game` its players' latest, and has the rows written that they still lack.
    ///
    /// The link itself is stored only when a game ends. Until then a restart finds the running
    /// game, and comes through here again.
    pub fn record_start(&mut self, game: &GameRecord) {
        for seat in game.seats {
            let entry = self.touch(seat.player);
            let stats = &mut entry.account.stats[game.variant()];
            if stats.last_game.is_none() {
                entry.stats_changed[game.variant()] = true;
            }
            stats.last_game = stats.last_game.max(Some(game.id));
            if entry.row == RowState::NotNeeded {
                entry.row = RowState::ToBeWritten;
            }
        }
    }

    /// Takes note of a game that has ended, and rates it if it counts.
    pub fn record_end(&mut self, game: &GameRecord) {
        for seat in game.seats {
            self.touch(seat.player).stats_changed[game.variant()] = true;
        }
        if !game.is_rated() {
            return;
        }
        let winner = game.ending.and_then(|ending| ending.winner);
        let after = rate(self.stats_of(game), winner);
        for mark in Mark::ALL {
            let seat = game.seats[mark];
            let stats = &mut self.touch(seat.player).account.stats;
            stats[game.variant()] = PlayerStats { kind: seat.kind, ..after[mark] };
        }
    }

    /// Has the account dropped at the end of the batch, unless it is still in use then.
    pub fn drop_if_unused(&mut self, id: PlayerId) {
        self.touch(id);
    }

    /// Adds what must be stored to `changes`, and drops the touched accounts that are not in use.
    pub fn take_changes(&mut self, changes: &mut Changes, is_in_use: impl Fn(PlayerId) -> bool) {
        if self.has_made_up_a_name {
            self.has_made_up_a_name = false;
            changes.made_up_names = Some(self.made_up_names);
        }
        self.touched.sort_unstable();
        self.touched.dedup();
        for id in self.touched.drain(..) {
            let entry = self.entries.get_mut(&id).expect("only this loop drops an account");
            if entry.row == RowState::ToBeWritten {
                entry.row = RowState::Written;
                entry.stats_changed.classic = true;
                changes.accounts.push(entry.account.clone());
            }
            if entry.key_changed {
                entry.key_changed = false;
                changes.renamed.push(id);
            }
            let stats_changed = mem::take(&mut entry.stats_changed);
            for variant in VARIANTS.into_iter().filter(|&variant| stats_changed[variant]) {
                changes.stats.push((id, variant, entry.account.stats[variant]));
            }
            let is_house = self.house.iter().any(|(_, player)| player.id == id);
            if !is_house && !is_in_use(id) {
                self.by_name.remove(&entry.account.key);
                self.entries.remove(&id);
            }
        }
    }

    #[cfg(test)]
    pub fn holds_only_the_house(&self) -> bool {
        self.entries.len() == self.house.len() && self.by_name.len() == self.house.len()
    }

    fn stats_of(&self, game: &GameRecord) -> ByMark<PlayerStats> {
        game.seats.map(|seat| self.get(seat.player).stats[game.variant()])
    }

    fn insert(&mut self, account: Account, row: RowState) {
        self.by_name.insert(account.key.clone(), account.id);
        let stats_changed = ByVariant::default();
        self.entries.insert(
            account.id,
            Box::new(AccountEntry { account, row, stats_changed, key_changed: false }),
        );
    }

    fn touch(&mut self, id: PlayerId) -> &mut AccountEntry {
        self.touched.push(id);
        self.entries.get_mut(&id).expect("an account stays in memory while it is in use")
    }
}
