//! The position that a new process is asked first, so that its start-up costs no turn any time.

use std::time::Duration;

use ttt_protocol::internal::{AnyMoves, AnySquare, Turn};
use ttt_protocol::wire::Variant;

use super::runner::Question;

/// The time for starting up and answering one position.
pub(super) const WARM_UP_TIME: Duration = Duration::from_secs(15);

const CLASSIC_GAME: &str = "A3 B3 C3 B2 A2 C2 B1 A1";
const ULTIMATE_GAME: &str = "\
    E9 D8 C6 I7 I1 I2 H4 E2 E6 F7 G2 A6 B8 F6 G7 A3 C9 H9 D7 C1 G1 C3 H8 F4 I3 \
    G8 B5 E4 D1 B3 F8 I6 I9 F1 H1 D3 B9 D9 A7 H6 F9 I4 A4 I5 F5 D6 D4 D5 E7 E5";

/// A position whose one legal move ends the game, and which so takes no thought.
pub(super) fn warm_up(variant: Variant) -> Question {
    let game = if variant == Variant::Ultimate { ULTIMATE_GAME } else { CLASSIC_GAME };
    let square = |name| AnySquare::parse(variant, name).expect("it names a square");
    let moves = AnyMoves::replay(variant, game.split(' ').map(square)).expect("they are legal");
    let turn = Turn::new(moves.board(), Some(WARM_UP_TIME)).expect("a square is left");
    Question::outside_a_game(turn)
}

#[cfg(test)]
mod tests {
    use ttt_protocol::internal::VARIANTS;

    use super::*;

    #[test]
    fn its_only_legal_move_ends_the_game() {
        for variant in VARIANTS {
            let board = warm_up(variant).turn.board;
            let [only] = board.legal()[..] else { panic!("{board}") };
            assert!(board.play(only).unwrap().ending().is_some());
        }
    }

    #[test]
    fn the_classic_position_is_that_of_the_first_release() {
        assert_eq!(warm_up(Variant::Classic).turn.board.rows(), [[1, 2, 1], [1, 2, 2], [2, 1, 0]]);
    }
}
