//! The bracket of a play-off. It is the server's, except that seeds go by lot and time counts for
//! nothing, so that a seed repeats a run.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use ttt_protocol::internal::tournament::{Pairing, Scoreboard, round_count};
use ttt_protocol::wire::{GameId, Kind, System};

use super::local_game::PlayedGame;
use super::schedule::Pair;

pub struct Knockout {
    pub scoreboard: Scoreboard,
    /// For each seed, a place in the list of entrants.
    pub entrants: Vec<usize>,
    games_counted: usize,
}

impl Knockout {
    pub(super) fn by_lot(players: usize, games_in_a_match: usize, seed: u64) -> Self {
        let mut entrants: Vec<usize> = (0..players).collect();
        entrants.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        let kinds = vec![Kind::Bot; players];
        let scoreboard = Scoreboard::new(System::Knockout, kinds, games_in_a_match);
        Self { scoreboard, entrants, games_counted: 0 }
    }

    pub fn round_count(&self) -> usize {
        round_count(System::Knockout, self.entrants.len(), None)
    }

    /// The places in the list of entrants, best first.
    pub fn order(&self) -> Vec<usize> {
        self.scoreboard.ranking().iter().map(|ranked| self.entrants[ranked.seed]).collect()
    }

    /// The pairs that play next, unless the final is over.
    pub(super) fn next_round(&mut self) -> Option<Vec<Pair>> {
        if self.scoreboard.rounds.len() == self.round_count() {
            return None;
        }
        self.scoreboard.pair_next_round();
        let pairs = self.scoreboard.this_round().iter().filter_map(Pairing::both);
        Some(pairs.map(|seeds| seeds.map(|seed| self.entrants[seed])).collect())
    }

    /// Counts the games of this round, which are the last of `all`. Each is known by its place
    /// among those, from 1.
    pub(super) fn count_new_games(&mut self, all: &[PlayedGame]) {
        for (number, game) in (1..).zip(all).skip(self.games_counted) {
            let seeds = game.sides.map(|entrant| {
                self.entrants.iter().position(|&seeded| seeded == entrant).expect("all are seeded")
            });
            let mut round = self.scoreboard.this_round_mut().iter_mut();
            let pairing = round.find(|pairing| pairing.players().any(|seed| seed == seeds.x));
            let pairing = pairing.expect("a game belongs to a match of its round");
            pairing.count_game(game.ending.winner.map(|mark| seeds[mark]));
            pairing.games.push(GameId(number));
        }
        self.games_counted = all.len();
    }
}
