//! A model of a person who has just learnt the rules. It was not fitted to any person's games.

use std::fmt;

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use ttt_protocol::ultimate::{Board, Moves, SmallBoard, Square};
use ttt_protocol::{Mark, Outcome};

use crate::Result;
use crate::games::Player;

// The library keeps this to itself.
#[path = "../../src/rules/lines.rs"]
#[expect(dead_code, reason = "only `lines_in` is needed")]
mod lines;

/// How often it thinks of what the opponent can do in the board that it sends them to.
const ATTENTION: f64 = 0.75;

/// It looks no further than the opponent's answer, and has no plan.
pub struct Beginner;

impl Player for Beginner {
    fn choose(&mut self, moves: Moves, rng: &mut StdRng) -> Result<Square> {
        let board = moves.board();
        let me = board.turn().ok_or("the game is over")?;
        let mut squares: Vec<Square> = board.legal().collect();
        prefer(&mut squares, |square| wins_game(board, square));
        prefer(&mut squares, |square| !allows(board, square, wins_game));
        prefer(&mut squares, |square| wins_board(board, square));
        if rng.random_bool(ATTENTION) {
            prefer(&mut squares, |square| !allows(board, square, wins_board));
        }
        prefer(&mut squares, |square| completes_line(board, square, me.other()));
        Ok(*squares.choose(rng).ok_or("no square is legal")?)
    }
}

impl fmt::Display for Beginner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the beginner")
    }
}

/// Keeps only the good squares, unless there are none.
fn prefer(squares: &mut Vec<Square>, is_good: impl Fn(Square) -> bool) {
    if squares.iter().any(|&square| is_good(square)) {
        squares.retain(|&square| is_good(square));
    }
}

/// Whether the opponent has an answer to `square` that `succeeds`.
fn allows(board: Board, square: Square, succeeds: fn(Board, Square) -> bool) -> bool {
    board.play(square).is_ok_and(|next| next.legal().any(|answer| succeeds(next, answer)))
}

fn wins_game(board: Board, square: Square) -> bool {
    board.play(square).is_ok_and(|next| next.outcome().and_then(Outcome::winner) == board.turn())
}

fn wins_board(board: Board, square: Square) -> bool {
    board.turn().is_some_and(|mover| completes_line(board, square, mover))
}

/// Whether `mark` on `square` would make three in a row in its small board.
fn completes_line(board: Board, square: Square, mark: Mark) -> bool {
    let marked = SmallBoard::ALL.into_iter().filter(|&place| {
        let other = Square::within(square.small_board(), place);
        other == square || board.get(other) == Some(mark)
    });
    lines::lines_in(marked.map(|place| 1 << place.index()).sum()) != 0
}
