//! Who comes where. No two players share a rank.

use std::cmp::Reverse;

use super::pairing::{MoveTimes, Pairing};
use super::scoreboard::Scoreboard;
use crate::wire::{Points, System, TieBreak};

/// One player's place, and what it rests on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ranked {
    /// From 1.
    pub rank: u32,
    /// Who it is.
    pub seed: usize,
    /// From games, and in Swiss from a bye.
    pub points: Points,
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
    /// Whether it has lost a match of a knock-out.
    pub is_out: bool,
    /// What has put it above the next player, if the two are level.
    pub tie_break: Option<TieBreak>,
    pub(super) times: MoveTimes,
    /// Only in a knock-out.
    rounds_survived: u32,
    /// Only in Swiss.
    opponents_halves: u32,
}

impl Ranked {
    /// How far it has come in a knock-out. One who still plays is ahead of the round's losers.
    fn progress(&self) -> (u32, bool) {
        (self.rounds_survived, !self.is_out)
    }
}

impl Scoreboard {
    /// Every player, best first.
    pub fn ranking(&self) -> Vec<Ranked> {
        let mut players: Vec<Ranked> =
            (0..self.kinds.len()).map(|seed| Ranked { seed, ..Ranked::default() }).collect();
        for pairing in self.rounds.iter().flatten() {
            self.count(pairing, &mut players);
        }
        if self.system == System::Swiss {
            for [one, other] in self.rounds.iter().flatten().filter_map(Pairing::both) {
                players[one].opponents_halves += players[other].points.halves();
                players[other].opponents_halves += players[one].points.halves();
            }
        }

        players.sort_by_cached_key(|player| {
            let merit = (player.progress(), player.points, player.opponents_halves);
            (Reverse(merit), Reverse(player.wins), player.times.slowness(), player.seed)
        });
        for (place, rank) in (0..players.len()).zip(1..) {
            let next = players.get(place + 1);
            players[place].tie_break = next.and_then(|next| tie_break(&players[place], next));
            players[place].rank = rank;
        }
        players
    }

    fn count(&self, pairing: &Pairing, players: &mut [Ranked]) {
        let halves = self.halves(pairing);
        for (place, seed) in pairing.players().enumerate() {
            let player = &mut players[seed];
            player.points.0 += halves[place];
            player.times.add(pairing.times[place]);
            for result in &pairing.results {
                match result.halves()[place] {
                    0 => player.losses += 1,
                    1 => player.draws += 1,
                    _ => player.wins += 1,
                }
            }
            if self.system == System::Knockout
                && let Some((winner, _)) = self.winner(pairing)
            {
                player.rounds_survived += u32::from(winner == seed);
                player.is_out = winner != seed;
            }
        }
    }
}

fn tie_break(above: &Ranked, below: &Ranked) -> Option<TieBreak> {
    if above.progress() != below.progress() || above.points != below.points {
        None
    } else if above.opponents_halves != below.opponents_halves {
        Some(TieBreak::Opponents)
    } else if above.wins != below.wins {
        Some(TieBreak::Wins)
    } else if above.times.slowness() != below.times.slowness() {
        Some(TieBreak::Time)
    } else {
        Some(TieBreak::Seed)
    }
}
