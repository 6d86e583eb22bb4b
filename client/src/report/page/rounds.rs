//! A play-off in rounds, as the show reveals it.

use serde::Serialize;
use ttt_protocol::internal::tournament::{Pairing, round_count, round_robin_round};
use ttt_protocol::wire::System;

use crate::arena::knockout::Knockout;
use crate::arena::playoff_results::PlayoffResults;

/// `results.js` has this type under the same name.
#[derive(Serialize)]
pub(super) struct Rounds {
    system: System,
    /// A knock-out that was stopped has played fewer.
    count: usize,
    played: Vec<Vec<Match>>,
}

/// Places in the list of entrants: the two players, and in a knock-out the winner.
type Match = (usize, Option<usize>, Option<usize>);

impl Rounds {
    pub fn of(results: &PlayoffResults) -> Self {
        match &results.knockout {
            Some(knockout) => Self::of_knockout(knockout),
            None => Self::of_round_robin(results.entrants.len()),
        }
    }

    fn of_knockout(knockout: &Knockout) -> Self {
        let Knockout { scoreboard, entrants, .. } = knockout;
        let packed = |pairing: &Pairing| {
            let winner = scoreboard.winner(pairing).map(|(seed, _)| entrants[seed]);
            (entrants[pairing.first], pairing.second.map(|seed| entrants[seed]), winner)
        };
        let played = scoreboard.rounds.iter().map(|round| round.iter().map(packed).collect());
        Self { system: System::Knockout, count: knockout.round_count(), played: played.collect() }
    }

    /// Its pairs have played in whatever order was quickest, so they are put into rounds only now.
    fn of_round_robin(entrants: usize) -> Self {
        let count = round_count(System::RoundRobin, entrants, None);
        let round = |earlier| {
            let pairings = round_robin_round(entrants, earlier);
            pairings.iter().map(|pairing| (pairing.first, pairing.second, None)).collect()
        };
        Self { system: System::RoundRobin, count, played: (0..count).map(round).collect() }
    }
}
