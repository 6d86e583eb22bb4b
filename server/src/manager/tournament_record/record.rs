//! All that is stored of a tournament, and the messages that tell of it.

use std::sync::Arc;
use std::time::SystemTime;

use ttt_protocol::internal::tournament::{Heading, Pairing, Ranked, Scoreboard, round_count};
use ttt_protocol::wire::{Entry, Kind, Tournament, TournamentStatus};

use super::code::TournamentCode;
use super::terms::TournamentTerms;
use crate::manager::player_id::PlayerId;

/// One with each side.
const GAMES_IN_A_MATCH: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct TournamentRecord {
    pub header: TournamentHeader,
    /// In the order of joining, and from the beginning on by seed.
    pub entrants: Vec<Entrant>,
    /// Those whom the host has removed before the beginning.
    pub removed: Vec<PlayerId>,
    pub scoreboard: Scoreboard,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TournamentHeader {
    pub code: TournamentCode,
    pub host: PlayerId,
    pub host_name: Arc<str>,
    pub terms: TournamentTerms,
    pub status: TournamentStatus,
    /// When something of it was last stored.
    pub active_at: SystemTime,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub player: PlayerId,
    pub name: Arc<str>,
    pub kind: Kind,
    /// It rises with each who joins. From the beginning on, it is the seed.
    pub place: usize,
    pub has_left: bool,
    /// What is stored of it counts only once the tournament has finished.
    pub is_present: bool,
}

/// What one batch has changed of a tournament.
#[derive(Debug)]
pub struct TournamentChange {
    pub header: TournamentHeader,
    /// In the order in which they came about.
    pub rows: Vec<RowChange>,
}

#[derive(Debug)]
pub enum RowChange {
    Entrant(Entrant),
    /// It has left before the beginning, and may join again.
    Withdrawn(PlayerId),
    /// The host has removed it before the beginning.
    Removed(PlayerId),
    /// Rounds are counted from 1, and a round's matches from 0.
    Match {
        round: usize,
        number: usize,
        pairing: Pairing,
    },
}

impl TournamentRecord {
    /// Before the first round.
    pub fn new(header: TournamentHeader, entrants: Vec<Entrant>, removed: Vec<PlayerId>) -> Self {
        let kinds = entrants.iter().map(|entrant| entrant.kind).collect();
        let scoreboard = Scoreboard::new(header.terms.system, kinds, GAMES_IN_A_MATCH);
        Self { header, entrants, removed, scoreboard }
    }

    pub fn status(&self) -> TournamentStatus {
        self.header.status
    }

    pub fn round_count(&self) -> usize {
        let terms = &self.header.terms;
        round_count(terms.system, self.entrants.len(), terms.rounds)
    }

    pub fn seed_of(&self, player: PlayerId) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.player == player)
    }

    /// Whether it has gone for good, by its own choice or by the host's.
    pub fn has_left(&self, player: PlayerId) -> bool {
        self.removed.contains(&player)
            || self.seed_of(player).is_some_and(|seed| self.entrants[seed].has_left)
    }

    /// Whether fewer than half of the entrants are present, as when the room's network fails. Those
    /// who have left do not count, nor those who are out and have gone home.
    pub fn is_paused(&self) -> bool {
        let present = self.entrants.iter().filter(|entrant| entrant.is_present).count();
        let scoreboard = &self.scoreboard;
        let missing = scoreboard.still_in().map(|seed| &self.entrants[seed]);
        let missing = missing.filter(|entrant| !entrant.is_present && !entrant.has_left).count();
        self.status() == TournamentStatus::Running && present < missing
    }

    /// The message for followers.
    pub fn message(&self) -> Tournament {
        let mut message = self.scoreboard.tournament(self.heading(), |ranked| {
            let entrant = &self.entrants[ranked.seed];
            let mut row = self.scoreboard.placing(ranked, entrant.name.clone());
            row.present = entrant.is_present;
            row.left = entrant.has_left;
            row
        });
        message.paused = self.is_paused();
        message
    }

    /// The message for one who has joined. Whoever is no entrant by now has left.
    pub fn entry(&self, player: PlayerId) -> Entry {
        let seed = self.seed_of(player);
        let ranking = self.scoreboard.ranking();
        self.entry_of(ranking.iter().find(|ranked| Some(ranked.seed) == seed))
    }

    pub fn entry_of(&self, ranked: Option<&Ranked>) -> Entry {
        let mut entry = self.scoreboard.entry(&self.heading(), ranked);
        if ranked.is_none_or(|ranked| self.entrants[ranked.seed].has_left) {
            entry.status = TournamentStatus::Left;
        }
        entry
    }

    fn heading(&self) -> Heading {
        Heading {
            code: self.header.code.into(),
            title: self.header.terms.title.clone(),
            host: self.header.host_name.clone(),
            variant: self.header.terms.variant,
            move_time: self.header.terms.move_time,
            status: self.status(),
            rounds: self.round_count(),
        }
    }
}
