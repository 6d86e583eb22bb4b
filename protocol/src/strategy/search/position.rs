//! A position as the search plays on it. It trusts its moves to be legal, and keeps at hand what a
//! playout asks at every move.

use std::cmp::Ordering;

use super::places::Places;
use crate::rules::ultimate::{Board, SmallBoard, Square};
use crate::rules::{ByMark, Mark, Outcome};
use crate::strategy::Worth;

/// A square, as the place of its small board and its own place in that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move {
    pub board: u8,
    pub place: u8,
}

impl From<Move> for Square {
    fn from(Move { board, place }: Move) -> Self {
        Self::within(SmallBoard::ALL[usize::from(board)], SmallBoard::ALL[usize::from(place)])
    }
}

/// The squares of one small board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Squares {
    marks: ByMark<Places>,
    /// The empty ones, or none once the board is won.
    free: Places,
}

impl Squares {
    fn of(board: Board, small: SmallBoard) -> Self {
        let mark_at = |place| board.get(Square::within(small, SmallBoard::ALL[usize::from(place)]));
        let marks = ByMark::from_fn(|mark| Places::from_fn(|place| mark_at(place) == Some(mark)));
        let is_open = board.outcome_of(small).is_none();
        Self { marks, free: (Places::ALL - marks.x - marks.o).when(is_open) }
    }

    /// Whether `mark` could win this board with one move.
    fn is_winnable(self, mark: Mark) -> bool {
        self.marks[mark].completing().overlaps(self.free)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    boards: [Squares; 9],
    won: ByMark<Places>,
    /// The boards that a side could win with one move.
    winnable: ByMark<Places>,
    open: Places,
    /// It is always open.
    due: Option<u8>,
    mover: Mark,
}

impl Position {
    /// The same position as `board`, unless its game is over.
    pub fn of(board: Board) -> Option<Self> {
        let mover = board.turn()?;
        let boards = SmallBoard::ALL.map(|small| Squares::of(board, small));
        let outcome_at = |place| board.outcome_of(SmallBoard::ALL[usize::from(place)]);
        let won_by = |mark| Places::from_fn(|place| outcome_at(place) == Some(Outcome::Win(mark)));
        let winnable_by =
            |mark| Places::from_fn(|place| boards[usize::from(place)].is_winnable(mark));
        Some(Self {
            boards,
            won: ByMark::from_fn(won_by),
            winnable: ByMark::from_fn(winnable_by),
            mover,
            open: Places::from_fn(|place| outcome_at(place).is_none()),
            due: (0..9).find(|&place| board.due() == Some(SmallBoard::ALL[usize::from(place)])),
        })
    }

    pub fn mover(&self) -> Mark {
        self.mover
    }

    /// The board in which the mover must play, or `None` if any open one will do.
    pub fn due(&self) -> Option<u8> {
        self.due
    }

    /// The boards in which the mover may play.
    pub fn playable(&self) -> Places {
        self.due.map_or(self.open, Places::only)
    }

    /// The squares that are left to play in a board.
    pub fn free(&self, board: u8) -> Places {
        self.boards[usize::from(board)].free
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        let moves_in = |board| self.free(board).iter().map(move |place| Move { board, place });
        self.playable().iter().flat_map(moves_in)
    }

    #[expect(clippy::inline_always, reason = "a playout is much faster with it in its loop")]
    #[inline(always)]
    pub fn play(&mut self, Move { board, place }: Move) {
        let (me, opponent) = (self.mover, self.mover.other());
        let squares = &mut self.boards[usize::from(board)];
        let (board, square) = (Places::only(board), Places::only(place));
        let wins_board = squares.marks[me].completing().overlaps(square);
        squares.marks[me] = squares.marks[me] | square;
        squares.free = (squares.free - square).when(!wins_board);

        self.won[me] = self.won[me] | board.when(wins_board);
        for mark in [me, opponent] {
            self.winnable[mark] =
                (self.winnable[mark] - board) | board.when(squares.is_winnable(mark));
        }
        self.open = self.open - board.when(squares.free.is_empty());
        self.due = self.open.contains(place).then_some(place);
        self.mover = opponent;
    }

    /// What the position is worth to the mover, if the game is over or the mover can make three
    /// boards in a row at once.
    #[inline]
    pub fn evident_worth(&self) -> Option<Worth> {
        let (mine, theirs) = (self.won[self.mover], self.won[self.mover.other()]);
        if theirs.has_line() {
            Some(Worth::Loss)
        } else if mine.completing().overlaps(self.winnable[self.mover] & self.playable()) {
            Some(Worth::Win)
        } else if self.open.is_empty() {
            Some(match mine.len().cmp(&theirs.len()) {
                Ordering::Less => Worth::Loss,
                Ordering::Equal => Worth::Draw,
                Ordering::Greater => Worth::Win,
            })
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;

    use super::*;

    /// What `evident_worth` must say, by the rules alone.
    fn evident_worth_by_the_rules(board: Board, mover: Mark) -> Option<Worth> {
        let makes_a_line = |square| board.play(square).unwrap().winning_boards().count() > 0;
        match board.outcome() {
            None => board.legal().any(makes_a_line).then_some(Worth::Win),
            Some(Outcome::Draw) => Some(Worth::Draw),
            Some(Outcome::Win(winner)) if winner == mover => Some(Worth::Win),
            Some(Outcome::Win(_)) => Some(Worth::Loss),
        }
    }

    #[test]
    fn a_position_follows_the_rules_through_random_games() {
        let mut rng = StdRng::seed_from_u64(1);
        let (mut lines, mut wins_by_more_boards, mut draws) = (0, 0, 0);
        for _ in 0..1_000 {
            let mut board = Board::EMPTY;
            let mut position = Position::of(board).unwrap();
            while board.outcome().is_none() {
                assert_eq!(Some(position), Position::of(board), "\n{board}");
                let moves: Vec<Move> = position.moves().collect();
                let mut squares: Vec<Square> = moves.iter().copied().map(Square::from).collect();
                squares.sort();
                assert_eq!(squares, board.legal().collect::<Vec<_>>(), "\n{board}");

                let chosen = *moves.choose(&mut rng).unwrap();
                position.play(chosen);
                board = board.play(chosen.into()).unwrap();
                let expected = evident_worth_by_the_rules(board, position.mover());
                assert_eq!(position.evident_worth(), expected, "\n{board}");
            }
            match (board.outcome(), board.winning_boards().count()) {
                (Some(Outcome::Draw), _) => draws += 1,
                (_, 0) => wins_by_more_boards += 1,
                _ => lines += 1,
            }
        }
        assert!(lines > 20 && wins_by_more_boards > 20 && draws > 20, "an ending went untested");
    }
}
