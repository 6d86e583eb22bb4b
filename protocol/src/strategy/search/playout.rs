//! One game played on at random.

use rand::Rng;

use super::places::Places;
use super::position::{Move, Position};
use crate::strategy::Worth;

/// How a random game from `position` ends for its mover. Neither side misses three boards in a row.
pub fn playout(mut position: Position, rng: &mut impl Rng) -> Worth {
    let me = position.mover();
    loop {
        if let Some(worth) = position.evident_worth() {
            return if position.mover() == me { worth } else { -worth };
        }
        let board = position.due().unwrap_or_else(|| any_of(position.playable(), rng));
        let place = any_of(position.free(board), rng);
        position.play(Move { board, place });
    }
}

fn any_of(places: Places, rng: &mut impl Rng) -> u8 {
    // Scaling is faster than an exact draw from a range, and its bias is about one in a billion.
    let scaled = u64::from(rng.next_u32()) * u64::from(places.len());
    places.nth(scaled.to_le_bytes()[4])
}
