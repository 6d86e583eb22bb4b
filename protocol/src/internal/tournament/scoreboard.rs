//! A tournament's rounds so far, and who has won each match.

use std::cmp::Ordering;

use super::pairing::{GameResult, Pairing};
use crate::wire::{Kind, System, TieBreak};

/// All that pairing and ranking go by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scoreboard {
    /// How the players are paired.
    pub system: System,
    /// One for each player, the top seed first.
    pub kinds: Vec<Kind>,
    /// How many results make a match.
    pub games_in_a_match: usize,
    /// Only the last can hold a match that is not done.
    pub rounds: Vec<Vec<Pairing>>,
}

impl Scoreboard {
    /// Before the first round.
    pub fn new(system: System, kinds: Vec<Kind>, games_in_a_match: usize) -> Self {
        Self { system, kinds, games_in_a_match, rounds: Vec::new() }
    }

    /// The pairings of the latest round.
    pub fn this_round(&self) -> &[Pairing] {
        self.rounds.last().map_or(&[], Vec::as_slice)
    }

    /// The same, for results to be added.
    pub fn this_round_mut(&mut self) -> &mut [Pairing] {
        self.rounds.last_mut().map_or(&mut [], Vec::as_mut_slice)
    }

    /// Whether all its results are in.
    pub fn is_done(&self, pairing: &Pairing) -> bool {
        pairing.second.is_none() || pairing.results.len() >= self.games_in_a_match
    }

    /// Whether no match is left to finish.
    pub fn is_round_over(&self) -> bool {
        self.this_round().iter().all(|pairing| self.is_done(pairing))
    }

    /// Those who are not out of a knock-out. Before the first round there are none.
    pub fn still_in(&self) -> impl Iterator<Item = usize> {
        self.this_round().iter().flat_map(|pairing| {
            let winner = self.winner(pairing).filter(|_| self.system == System::Knockout);
            pairing.players().filter(move |&seed| winner.is_none_or(|(winner, _)| winner == seed))
        })
    }

    /// Twice the points that each of the two has from it.
    pub fn halves(&self, pairing: &Pairing) -> [u32; 2] {
        if pairing.second.is_none() && self.system == System::Swiss {
            return [2, 0];
        }
        let sum = |place: usize| pairing.results.iter().map(|result| result.halves()[place]).sum();
        [sum(0), sum(1)]
    }

    /// Who has won a match that is done, and what decided it if the points did not.
    pub fn winner(&self, pairing: &Pairing) -> Option<(usize, Option<TieBreak>)> {
        if !self.is_done(pairing) {
            return None;
        }
        let Some([first, second]) = pairing.both() else {
            return (self.system != System::RoundRobin).then_some((pairing.first, None));
        };
        let [of_first, of_second] = self.halves(pairing);
        match of_first.cmp(&of_second) {
            Ordering::Greater => Some((first, None)),
            Ordering::Less => Some((second, None)),
            Ordering::Equal if self.system == System::Knockout => {
                let (winner, tie_break) = self.break_tie(pairing, [first, second]);
                Some((winner, Some(tie_break)))
            }
            Ordering::Equal => None,
        }
    }

    /// A person is never as quick as a bot, so time decides only between two of a kind.
    fn break_tie(&self, pairing: &Pairing, [first, second]: [usize; 2]) -> (usize, TieBreak) {
        let goes_by_time = self.kinds[first] == self.kinds[second]
            && !pairing.results.contains(&GameResult::BothAbsent);
        match pairing.times[0].slowness().cmp(&pairing.times[1].slowness()) {
            Ordering::Less if goes_by_time => (first, TieBreak::Time),
            Ordering::Greater if goes_by_time => (second, TieBreak::Time),
            _ => (first.min(second), TieBreak::Seed),
        }
    }
}
