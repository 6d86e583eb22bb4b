//! How many rounds there are, and who meets whom in the next.

use super::pairing::Pairing;
use super::scoreboard::Scoreboard;
use super::swiss::swiss_round;
use crate::wire::System;

/// The most entrants of a tournament on a server.
pub const MOST_ENTRANTS: usize = 512;

/// The most entrants of one in which all play all.
pub const MOST_IN_A_ROUND_ROBIN: usize = 64;

/// How many rounds so many players have. Only Swiss goes by what is `wanted`.
pub fn round_count(system: System, players: usize, wanted: Option<u32>) -> usize {
    if players < 2 {
        return 0;
    }
    let halvings = players.next_power_of_two().ilog2() as usize;
    match system {
        System::RoundRobin => players.next_multiple_of(2) - 1,
        System::Knockout => halvings,
        // With more rounds than half the players, some could be left with nobody new to meet.
        System::Swiss | System::Unknown => {
            wanted.map_or(halvings + 1, |wanted| wanted as usize).min(players.div_ceil(2))
        }
    }
}

impl Scoreboard {
    /// Adds a round. The one before must be over, and must not have been the last.
    pub fn pair_next_round(&mut self) {
        let players = self.kinds.len();
        let round = match self.system {
            System::RoundRobin => round_robin_round(players, self.rounds.len()),
            System::Knockout if self.rounds.is_empty() => first_knockout_round(players),
            System::Knockout => self.later_knockout_round(),
            System::Swiss | System::Unknown => swiss_round(self),
        };
        self.rounds.push(round);
    }

    fn later_knockout_round(&self) -> Vec<Pairing> {
        let winners = self.this_round().iter().filter_map(|pairing| self.winner(pairing));
        let winners: Vec<usize> = winners.map(|(winner, _)| winner).collect();
        winners.chunks(2).map(|two| Pairing::new(two[0], two.get(1).copied())).collect()
    }
}

/// The round of a round robin that has `earlier` rounds before it.
///
/// The players sit in a ring, and those who face each other meet. The one who is left over meets
/// the last player, who sits outside the ring, or else has the bye. Then the ring turns by one.
pub fn round_robin_round(players: usize, earlier: usize) -> Vec<Pairing> {
    let ring = players.next_multiple_of(2) - 1;
    let left_over = ring - 1 - earlier % ring;
    let facing = (1..=ring / 2).map(|distance| {
        Pairing::new((left_over + ring - distance) % ring, Some((left_over + distance) % ring))
    });
    facing.chain([Pairing::new(left_over, (ring < players).then_some(ring))]).collect()
}

/// The usual bracket, in which the top two seeds can meet only in the final. The places that nobody
/// fills are the lowest, so their byes go to the top seeds.
fn first_knockout_round(players: usize) -> Vec<Pairing> {
    let mut bracket = vec![0];
    while bracket.len() < players {
        let lowest = 2 * bracket.len() - 1;
        bracket = bracket.into_iter().flat_map(|seed| [seed, lowest - seed]).collect();
    }
    let pairing = |&[high, low]: &[usize; 2]| Pairing::new(high, (low < players).then_some(low));
    bracket.as_chunks().0.iter().map(pairing).collect()
}
