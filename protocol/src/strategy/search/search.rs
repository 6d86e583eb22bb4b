//! How long a search goes on.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::position::Position;
use super::tree::Tree;
use crate::rules::ultimate::{Board, Square};

/// `has_time` may read a clock, which costs too much to do before every playout.
const PLAYOUTS_PER_TIME_CHECK: u32 = 64;

/// The best move that up to `playouts` playouts find, or `None` once the game is over.
///
/// It asks `has_time` before every 64 playouts, and stops once that says no, or once more playouts
/// cannot change the choice. Even without any playout it takes three boards in a row, and denies
/// them to the opponent's next move if it can.
pub fn search(
    board: Board,
    playouts: u32,
    rng: &mut impl Rng,
    mut has_time: impl FnMut() -> bool,
) -> Option<Square> {
    let position = Position::of(board)?;
    // The caller's generator may be a secure one, which is too slow for playouts.
    let mut tree = Tree::new(position, Xoshiro256PlusPlus::from_rng(rng));
    for played in 0..playouts {
        if tree.is_decided() || (played.is_multiple_of(PLAYOUTS_PER_TIME_CHECK) && !has_time()) {
            break;
        }
        tree.grow();
    }
    tree.best_move().map(Square::from)
}
