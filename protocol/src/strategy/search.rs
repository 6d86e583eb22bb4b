//! A search for a good move in Ultimate.

use rand::Rng;
use rand::seq::IteratorRandom;

use crate::rules::ultimate::{Board, Square};

/// The best move that up to `playouts` playouts find, or `None` once the game is over. It asks
/// `has_time` now and then, and stops early once that says no.
pub fn search(
    board: Board,
    playouts: u32,
    rng: &mut impl Rng,
    mut has_time: impl FnMut() -> bool,
) -> Option<Square> {
    let me = board.turn()?;
    let mut scores: Vec<(i32, Square)> = board.legal().map(|square| (0, square)).collect();
    for index in (0..scores.len()).cycle().take(playouts as usize).take_while(|_| has_time()) {
        let mut end = board.play(scores[index].1).ok()?;
        while let Some(square) = end.legal().choose(rng) {
            end = end.play(square).ok()?;
        }
        scores[index].0 += end.outcome()?.winner().map_or(0, |won| if won == me { 1 } else { -1 });
    }
    scores.into_iter().max().map(|(_, square)| square)
}
