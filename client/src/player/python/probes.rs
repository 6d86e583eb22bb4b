//! The few positions by which the host finds out how a function wants to be called.

use std::sync::LazyLock;

use serde::Serialize;
use ttt_protocol::internal::best_squares;
use ttt_protocol::{Board, Square};

/// Squares count from 0 at the top left.
#[derive(Serialize)]
pub(super) struct Probe {
    cells: Vec<u8>,
    me: u8,
    best: Vec<usize>,
    needs_search: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Task {
    Win,
    Block,
    /// There is neither a win nor a threat.
    Other,
}

/// How many squares are empty, what is to be done, and how many such positions are asked. X moves
/// where an odd number is empty. Some searches work only near the end, so deeper ones are asked too.
const KINDS: [(usize, Task, usize); 10] = [
    (1, Task::Other, 3),
    (2, Task::Block, 3),
    (3, Task::Block, 3),
    (4, Task::Win, 6),
    (3, Task::Win, 3),
    (4, Task::Block, 6),
    (5, Task::Other, 4),
    (6, Task::Other, 4),
    (5, Task::Win, 3),
    (5, Task::Block, 3),
];

const CENTRE_CORNERS_EDGES: [usize; 9] = [4, 0, 2, 6, 8, 1, 3, 5, 7];

/// One of each kind, then a second of each, and so on. So the first few are quick, and any
/// beginning of the list is a fair sample.
pub(super) static PROBES: LazyLock<Vec<Probe>> = LazyLock::new(|| {
    let boards: Vec<Board> = Board::all().collect();
    let mut numbered = Vec::new();
    for (empty, task, count) in KINDS {
        let is_of_kind =
            |&board: &Board| board.empty_squares().count() == empty && is_telling(board, task);
        let all: Vec<Board> = boards.iter().copied().filter(is_of_kind).collect();
        let spread = all.iter().skip(all.len() / count / 2).step_by(all.len() / count);
        numbered.extend(spread.take(count).map(|&board| probe(board, task)).enumerate());
    }
    numbered.sort_by_key(|(number, _)| *number);
    numbered.into_iter().map(|(_, probe)| probe).collect()
});

/// Whether `board` sets that task, and has so few right answers that luck seldom finds one. Where
/// there is only one, a search and a player that wins or blocks at once agree on it.
fn is_telling(board: Board, task: Task) -> bool {
    let Some(me) = board.turn() else { return false };
    let most_right = if task == Task::Other { 2 } else { 1 };
    let set = match (board.threats(me).next(), board.threats(me.other()).next()) {
        (Some(_), _) => Task::Win,
        (None, Some(_)) => Task::Block,
        (None, None) => Task::Other,
    };
    let best = best(board);
    // A player that just likes the centre and the corners must not seem to search.
    let liked =
        CENTRE_CORNERS_EDGES.into_iter().find(|&index| board.get(Square::ALL[index]).is_none());
    let is_too_easy =
        task == Task::Other && board.ply() < 8 && liked.is_some_and(|it| best.contains(&it));
    set == task && best.len() <= most_right && !is_too_easy
}

fn best(board: Board) -> Vec<usize> {
    best_squares(board).map(Square::index).collect()
}

fn probe(board: Board, task: Task) -> Probe {
    let me = board.turn().expect("a move is due").number();
    let best = best(board);
    let needs_search = task == Task::Other && best.len() < board.empty_squares().count();
    Probe { cells: board.rows().concat(), me, best, needs_search }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sides_are_asked_alike_and_about_every_square() {
        for me in [1, 2] {
            let own = || PROBES.iter().filter(|probe| probe.me == me);
            assert_eq!((own().count(), own().filter(|probe| probe.needs_search).count()), (19, 4));
        }
        for square in 0..9 {
            assert!(PROBES.iter().any(|probe| probe.best == [square]), "{square}");
        }
    }
}
