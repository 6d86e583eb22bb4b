//! Ultimate's search, held to the rules and to exact play in endgames.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use ttt_protocol::internal::{AnyBoard, AnyLevel, AnyMoves, search};
use ttt_protocol::strategy::Worth;
use ttt_protocol::ultimate::{Board, SmallBoard, Square};
use ttt_protocol::wire::Variant;
use ttt_protocol::{Mark, Outcome};

fn seeded(seed: u64) -> StdRng {
    StdRng::seed_from_u64(seed)
}

fn after(board: Board, square: Square) -> Board {
    board.play(square).expect("the square is legal")
}

/// Every position of a random game, the last included.
fn random_game(seed: u64) -> impl Iterator<Item = Board> {
    let mut rng = seeded(seed);
    std::iter::successors(Some(Board::EMPTY), move |&board| {
        board.legal().choose(&mut rng).map(|square| after(board, square))
    })
}

/// The positions of some random games in which a move is due.
fn positions(games: u64) -> impl Iterator<Item = Board> {
    (0..games).flat_map(random_game).filter(|board| board.turn().is_some())
}

fn chosen(board: Board, playouts: u32) -> Square {
    search(board, playouts, &mut seeded(1), || true).expect("a move is due")
}

fn makes_a_line(board: Board, square: Square) -> bool {
    after(board, square).winning_boards().count() > 0
}

fn can_make_a_line(board: Board) -> bool {
    board.legal().any(|square| makes_a_line(board, square))
}

/// The empty squares of the open boards.
fn squares_left(board: Board) -> usize {
    let open = SmallBoard::ALL.into_iter().filter(|&small| board.outcome_of(small).is_none());
    let squares = open.flat_map(|small| SmallBoard::ALL.map(|place| Square::within(small, place)));
    squares.filter(|&square| board.get(square).is_none()).count()
}

/// What playing `square` is worth, by trying every way to go on. `judge` names a finished game's
/// winner.
fn exact_worth(board: Board, square: Square, judge: fn(Board) -> Option<Mark>) -> Worth {
    let next = after(board, square);
    match next.legal().map(|answer| exact_worth(next, answer, judge)).max() {
        Some(best_answer) => -best_answer,
        None if judge(next).is_none() => Worth::Draw,
        None if judge(next) == board.turn() => Worth::Win,
        None => Worth::Loss,
    }
}

fn winner(board: Board) -> Option<Mark> {
    board.outcome().and_then(Outcome::winner)
}

fn winner_by_a_line(board: Board) -> Option<Mark> {
    winner(board).filter(|_| board.winning_boards().count() > 0)
}

/// How often the search asks for time, if it is told yes `allowed` times.
fn time_checks(board: Board, playouts: u32, allowed: u32) -> u32 {
    let mut asked = 0;
    let has_time = || {
        asked += 1;
        asked <= allowed
    };
    let square = search(board, playouts, &mut seeded(1), has_time).expect("a move is due");
    assert!(board.play(square).is_ok(), "{square} in\n{board}");
    asked
}

#[test]
fn it_has_a_legal_move_until_the_game_is_over() {
    for board in (0..20).flat_map(random_game) {
        for (playouts, has_time) in [(0, true), (1, true), (200, true), (u32::MAX, false)] {
            let square = search(board, playouts, &mut seeded(1), || has_time);
            assert_eq!(square.is_some(), board.turn().is_some(), "\n{board}");
            assert!(square.is_none_or(|square| board.play(square).is_ok()), "\n{board}");
        }
    }
}

#[test]
fn it_asks_for_time_before_every_64_playouts_and_stops_at_the_first_no() {
    assert_eq!(time_checks(Board::EMPTY, 640, u32::MAX), 10);
    assert_eq!(time_checks(Board::EMPTY, u32::MAX, 3), 4);
    assert_eq!(time_checks(Board::EMPTY, u32::MAX, 0), 1);
}

#[test]
fn a_single_legal_move_needs_no_search() {
    let forced: Vec<Board> = positions(50).filter(|board| board.legal().count() == 1).collect();
    assert!(forced.len() > 20);
    for board in forced {
        assert_eq!(time_checks(board, u32::MAX, 1), 0, "\n{board}");
    }
}

#[test]
fn the_seed_decides_the_move() {
    let moves = |seed| -> Vec<_> {
        positions(1).map(|board| search(board, 300, &mut seeded(seed), || true)).collect()
    };
    assert_eq!(moves(1), moves(1));
    assert_ne!(moves(1), moves(2));
}

#[test]
fn it_takes_three_boards_in_a_row_even_without_playouts() {
    let winnable: Vec<Board> = positions(50).filter(|&board| can_make_a_line(board)).collect();
    assert!(winnable.len() > 20);
    for board in winnable {
        assert!(makes_a_line(board, chosen(board, 0)), "\n{board}");
    }
}

#[test]
fn it_denies_the_opponent_three_boards_in_a_row_if_it_can() {
    let mut dangers = 0;
    for board in positions(50).filter(|board| board.ply() > 30) {
        let is_safe = |square| !can_make_a_line(after(board, square));
        if board.legal().any(is_safe) && !board.legal().all(is_safe) {
            dangers += 1;
            for playouts in [0, 1_000] {
                assert!(is_safe(chosen(board, playouts)), "{playouts} playouts in\n{board}");
            }
        }
    }
    assert!(dangers > 20);
}

#[test]
fn it_solves_endgames_and_counts_the_boards_in_them() {
    let mut decided_by_more_boards = 0;
    for board in positions(200).filter(|&board| squares_left(board) <= 6) {
        let worth = |square| exact_worth(board, square, winner);
        let best = board.legal().map(worth).max();
        assert_eq!(Some(worth(chosen(board, 20_000))), best, "\n{board}");

        let by_lines_alone =
            board.legal().max_by_key(|&square| exact_worth(board, square, winner_by_a_line));
        decided_by_more_boards += u32::from(by_lines_alone.map(worth) != best);
    }
    assert!(decided_by_more_boards > 10);
}

#[test]
fn a_solved_position_ends_the_search() {
    let endgames: Vec<Board> = positions(50).filter(|&board| squares_left(board) <= 6).collect();
    assert!(endgames.len() > 20);
    for board in endgames {
        assert!(time_checks(board, u32::MAX, 1_000) < 1_000, "\n{board}");
    }
}

#[test]
fn each_level_beats_the_one_below_even_as_o() {
    use AnyLevel::{Easy, Hard, Medium, Random};
    for (x, o, games, least_wins) in
        [(Random, Easy, 40, 32), (Easy, Medium, 20, 16), (Medium, Hard, 4, 3)]
    {
        let wins = (0..games).filter(|&seed| winner_between(x, o, seed) == Some(Mark::O)).count();
        assert!(wins >= least_wins, "{o} beat {x} in {wins} of {games} games");
    }
}

fn winner_between(x: AnyLevel, o: AnyLevel, seed: u64) -> Option<Mark> {
    let mut rng = seeded(seed);
    let mut moves = AnyMoves::none(Variant::Ultimate);
    for level in [x, o].into_iter().cycle() {
        let Some(square) = level.choose(moves.board(), &mut rng, || true) else { break };
        moves = moves.play(square).expect("a level plays legal squares");
    }
    let AnyBoard::Ultimate(moves) = moves.board() else { panic!("the variant has changed") };
    winner(moves.board())
}
