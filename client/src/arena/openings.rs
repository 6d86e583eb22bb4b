//! The moves that are made for the players, so that their games differ.

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};
use ttt_protocol::internal::{AnyBoard, AnyMoves, AnySquare, best_squares};
use ttt_protocol::wire::Variant;

/// More would leave the players too little of a classic game to play.
const MOST_RANDOM_MOVES: usize = 4;

/// Nine first moves: all that there are, or in Ultimate those in the centre board.
pub(super) fn first_moves(variant: Variant) -> Vec<AnyMoves> {
    let margin = (variant.size() - 3) / 2;
    let middle = margin..margin + 3;
    let no_moves = AnyMoves::none(variant);
    let squares = no_moves.board().legal().into_iter();
    squares
        .filter(|square| middle.contains(&square.row()) && middle.contains(&square.col()))
        .filter_map(|square| no_moves.play(square).ok())
        .collect()
}

/// A few moves after which both sides still have their chances.
pub(super) fn random_opening(variant: Variant, rng: &mut impl Rng) -> AnyMoves {
    // Classic openings of one length are too few, and would never try a player's first answer.
    let length = match variant {
        Variant::Classic => rng.random_range(1..=MOST_RANDOM_MOVES),
        _ => MOST_RANDOM_MOVES,
    };
    let mut moves = AnyMoves::none(variant);
    for _ in 0..length {
        let square = fair_square(moves.board(), rng).expect("no game ends so soon");
        moves = moves.play(square).expect("the square is legal");
    }
    moves
}

/// In the solved game it keeps the draw.
fn fair_square(board: AnyBoard, rng: &mut impl Rng) -> Option<AnySquare> {
    match board.classic() {
        Some(solved) => best_squares(solved).choose(rng).map(Into::into),
        None => board.legal().into_iter().choose(rng),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;
    use ttt_protocol::strategy::{Worth, worth};

    use super::*;

    #[test]
    fn each_variant_has_nine_first_moves() {
        let names = |variant| {
            first_moves(variant).iter().map(AnyMoves::to_string).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(names(Variant::Classic), "A3 B3 C3 A2 B2 C2 A1 B1 C1");
        assert_eq!(names(Variant::Ultimate), "D6 E6 F6 D5 E5 F5 D4 E4 F4");
    }

    #[test]
    fn classic_openings_are_many_and_best_play_draws_each() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let openings: HashSet<_> =
            (0..500).map(|_| random_opening(Variant::Classic, &mut rng)).collect();
        assert!(openings.len() > 100, "{}", openings.len());
        for opening in openings {
            let board = opening.board().classic().unwrap();
            let best = best_squares(board).next().unwrap();
            assert_eq!(worth(board, best), Some(Worth::Draw), "{opening}");
        }
    }
}
