//! A scoreboard in the shapes of the wire.

use std::sync::Arc;
use std::time::Duration;

use super::pairing::Pairing;
use super::rank::Ranked;
use super::scoreboard::Scoreboard;
use crate::wire::values::milliseconds;
use crate::wire::{Entry, Match, Placing, Points, Tournament, TournamentStatus, Variant};

/// What the messages say of a tournament beyond its scoreboard.
#[expect(missing_docs, reason = "the messages document their fields")]
pub struct Heading {
    pub code: Arc<str>,
    pub title: Arc<str>,
    pub host: Arc<str>,
    pub variant: Variant,
    pub move_time: Duration,
    pub status: TournamentStatus,
    pub rounds: usize,
}

impl Scoreboard {
    /// The message for followers. `row` says who a ranked player is.
    pub fn tournament(&self, heading: Heading, row: impl Fn(&Ranked) -> Placing) -> Tournament {
        let ranking = self.ranking();
        let standings: Vec<Placing> = ranking.iter().map(row).collect();
        let mut places = vec![0; ranking.len()];
        for (place, player) in ranking.iter().enumerate() {
            places[player.seed] = place;
        }
        let name_of = |seed: usize| standings[places[seed]].name.clone();
        let round = count(self.rounds.len());
        let matches = self.this_round().iter().map(|one| self.describe(round, one, name_of));
        Tournament {
            tournament: heading.code,
            title: heading.title,
            host: heading.host,
            system: self.system,
            variant: heading.variant,
            move_ms: milliseconds(heading.move_time),
            status: heading.status,
            round,
            rounds: count(heading.rounds),
            paused: false,
            matches: matches.collect(),
            standings,
        }
    }

    /// The message for an entrant, who may be in the standings no more.
    pub fn entry(&self, heading: &Heading, own: Option<&Ranked>) -> Entry {
        Entry {
            tournament: heading.code.clone(),
            status: heading.status,
            variant: heading.variant,
            round: count(self.rounds.len()),
            rounds: count(heading.rounds),
            entrants: count(self.kinds.len()),
            rank: own.map(|own| own.rank),
            points: own.map(|own| own.points).unwrap_or_default(),
            out: own.is_some_and(|own| own.is_out),
            replaced: false,
        }
    }

    /// The row of one who is absent, and has not left.
    pub fn placing(&self, player: &Ranked, name: Arc<str>) -> Placing {
        Placing {
            rank: player.rank,
            name,
            kind: self.kinds[player.seed],
            points: player.points,
            wins: player.wins,
            draws: player.draws,
            losses: player.losses,
            time_ms: player.times.mean().map_or(0, milliseconds),
            present: false,
            left: false,
            out: player.is_out,
            // Before the first round everybody is level, and nothing has been decided.
            tie_break: player.tie_break.filter(|_| !self.rounds.is_empty()),
        }
    }

    /// The matches of all rounds.
    pub fn matches(&self, name_of: impl Fn(usize) -> Arc<str>) -> Vec<Match> {
        let mut matches = Vec::new();
        for (round, pairings) in (1..).zip(&self.rounds) {
            matches.extend(pairings.iter().map(|pairing| self.describe(round, pairing, &name_of)));
        }
        matches
    }

    fn describe(
        &self,
        round: u32,
        pairing: &Pairing,
        name_of: impl Fn(usize) -> Arc<str>,
    ) -> Match {
        let winner = self.winner(pairing);
        Match {
            round,
            players: (name_of(pairing.first), pairing.second.map(&name_of)),
            points: self.halves(pairing).map(Points),
            games: pairing.games.clone(),
            winner: winner.map(|(seed, _)| name_of(seed)),
            done: self.is_done(pairing),
            tie_break: winner.and_then(|(_, tie_break)| tie_break),
        }
    }
}

fn count(number: usize) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}
