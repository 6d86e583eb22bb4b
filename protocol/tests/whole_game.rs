//! The rules and the levels, held against every position of the game.

use std::collections::{BTreeSet, HashSet};

use ttt_protocol::internal::review;
use ttt_protocol::rand::SeedableRng;
use ttt_protocol::rand::rngs::Xoshiro256PlusPlus;
use ttt_protocol::strategy::{self, Level, Worth, worth};
use ttt_protocol::{Board, IllegalMove, Mark, Moves, Outcome, Square};

fn moves(text: &str) -> Moves {
    Moves::replay(text.split(' ').map(|name| name.parse().expect("a square"))).expect("legal moves")
}

fn unfinished() -> impl Iterator<Item = (Board, Mark)> {
    Board::all().filter_map(|board| Some((board, board.turn()?)))
}

fn count_games(board: Board, seen: &mut HashSet<Board>) -> u32 {
    seen.insert(board);
    let games: u32 = board.successors().map(|(_, next)| count_games(next, seen)).sum();
    games.max(1)
}

#[test]
fn the_game_tree_has_its_known_size() {
    let mut reached = HashSet::new();
    assert_eq!(count_games(Board::EMPTY, &mut reached), 255_168);
    assert_eq!(reached.len(), 5_478);
    assert_eq!(reached, Board::all().collect());

    let ending_in = |outcome| reached.iter().filter(|board| board.outcome() == outcome).count();
    assert_eq!(ending_in(Some(Outcome::Win(Mark::X))), 626);
    assert_eq!(ending_in(Some(Outcome::Win(Mark::O))), 316);
    assert_eq!(ending_in(Some(Outcome::Draw)), 16);
    assert_eq!(ending_in(None), 4_520);
}

#[test]
fn only_reachable_rows_are_boards() {
    let rows = |number: u32| {
        [0, 3, 6].map(|row| [0, 1, 2].map(|col| (number / 3_u32.pow(row + col) % 3) as u8))
    };
    let boards: Vec<_> = (0..3_u32.pow(9)).filter_map(|n| Board::try_from(rows(n)).ok()).collect();
    assert_eq!(boards.len(), 5_478);
    assert!(boards.iter().all(|&board| Board::try_from(board.rows()) == Ok(board)));
    assert!(Board::try_from([[3, 0, 0], [0, 0, 0], [0, 0, 0]]).is_err());
}

#[test]
fn a_win_on_the_last_square_is_no_draw() {
    let board = moves("A3 B3 A2 C3 C2 B2 B1 C1 A1").board();
    assert_eq!(board.outcome(), Some(Outcome::Win(Mark::X)));
    assert_eq!(
        board.winning_squares().map(|s| s.to_string()).collect::<Vec<_>>(),
        ["A3", "A2", "A1"]
    );
}

#[test]
fn a_refused_move_says_why() {
    let centre = Square::ALL[4];
    assert_eq!(moves("B2").play(centre), Err(IllegalMove::Taken(centre)));
    assert_eq!(moves("A1 B1 A2 C1 A3").play(centre), Err(IllegalMove::GameOver));
}

#[test]
fn the_careful_levels_win_if_they_can_and_else_block() {
    let mut wins_due = 0;
    let mut blocks_due = 0;
    for (board, me) in unfinished() {
        let wins: BTreeSet<_> = board
            .successors()
            .filter(|(_, next)| next.outcome() == Some(Outcome::Win(me)))
            .map(|(square, _)| square)
            .collect();
        let blocks: BTreeSet<_> = board.threats(me.other()).collect();
        if !wins.is_empty() {
            wins_due += 1;
        } else if !blocks.is_empty() {
            blocks_due += 1;
        }
        let empty = board.empty_squares().collect();
        let allowed = [wins, blocks, empty].into_iter().find(|set| !set.is_empty()).unwrap();

        assert_eq!(Level::Careful.candidates(board).collect::<BTreeSet<_>>(), allowed);
        for level in [Level::Perfect, Level::Cunning] {
            let chosen: BTreeSet<_> = level.candidates(board).collect();
            assert!(!chosen.is_empty() && chosen.is_subset(&allowed), "{level} on {board:?}");
        }
    }
    assert_eq!((wins_due, blocks_due), (2_358, 1_484));
}

fn can_lose(level: Level, me: Mark, board: Board) -> bool {
    board.outcome() == Some(Outcome::Win(me.other()))
        || board
            .successors()
            .filter(|&(square, _)| {
                board.turn() != Some(me) || level.candidates(board).any(|own| own == square)
            })
            .any(|(_, next)| can_lose(level, me, next))
}

#[test]
fn only_perfect_and_cunning_never_lose() {
    for (&level, me) in Level::ALL.iter().flat_map(|level| Mark::ALL.map(|me| (level, me))) {
        let flawless = matches!(level, Level::Perfect | Level::Cunning);
        assert_eq!(can_lose(level, me, Board::EMPTY), !flawless, "{level} as {me}");
    }
}

#[test]
fn perfect_keeps_the_worth_of_every_position() {
    for (board, _) in unfinished() {
        let best = board.empty_squares().map(|square| worth(board, square)).max().unwrap();
        assert!(Level::Perfect.candidates(board).all(|square| worth(board, square) == best));
    }
}

#[test]
fn a_level_varies_among_all_its_candidates() {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let mut chosen = |choose: fn(Board, &mut Xoshiro256PlusPlus) -> Option<Square>| {
        (0..200).filter_map(|_| choose(Board::EMPTY, rng)).collect::<BTreeSet<_>>().len()
    };
    assert_eq!(chosen(|board, _| strategy::first(board)), 1);
    assert_eq!(chosen(strategy::random), 9);
    assert_eq!(chosen(strategy::careful), 9);
    assert_eq!(chosen(strategy::perfect), 9);
    assert_eq!(chosen(strategy::cunning), 4);
}

#[test]
fn a_level_answers_in_arrays_as_either_player() {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let rows = [[1, 1, 0], [2, 2, 0], [0, 0, 0]];
    assert_eq!(Level::Perfect.answer(rows, Mark::X, rng), Some([0, 2]));
    assert_eq!(Level::Perfect.answer(rows, Mark::O, rng), Some([1, 2]));
    assert_eq!(Level::Perfect.answer([[1, 0, 0], [0; 3], [0; 3]], Mark::X, rng), None);
}

#[test]
fn no_level_moves_after_the_end() {
    let board = moves("A1 B1 A2 C1 A3").board();
    assert!(Level::ALL.iter().all(|level| level.candidates(board).next().is_none()));
}

#[test]
fn a_review_marks_the_blunders() {
    let steps = review(moves("C3 B1 A2 C2 A1"));
    let blunders: Vec<_> = steps.iter().filter(|step| !step.better.is_empty()).collect();
    let told: Vec<_> = blunders.iter().map(|step| (step.square.to_string(), step.worth)).collect();
    assert_eq!(
        told,
        [("B1".into(), Worth::Loss), ("A2".into(), Worth::Draw), ("C2".into(), Worth::Loss)]
    );
    assert_eq!(blunders[2].better, ["B2".parse().unwrap()]);
}
