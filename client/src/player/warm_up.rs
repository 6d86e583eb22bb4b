//! The position that a new process is asked first, so that its start-up costs no turn any time.

use std::time::Duration;

use ttt_protocol::Board;
use ttt_protocol::internal::Turn;

use super::runner::Question;

/// The time for starting up and answering one position.
pub(super) const WARM_UP_TIME: Duration = Duration::from_secs(15);

/// A position with a single empty square, which takes no thought.
pub(super) fn warm_up() -> Question {
    let board = Board::try_from([[1, 2, 1], [1, 2, 2], [2, 1, 0]]).expect("a game leads here");
    let turn = Turn::new(board.into(), Some(WARM_UP_TIME)).expect("a square is left");
    Question::outside_a_game(turn)
}
