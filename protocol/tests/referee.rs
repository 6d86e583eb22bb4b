//! One game, on a hand-moved clock.

use std::time::{Duration, Instant};

use ttt_protocol::internal::{AnyMoves, AnySquare, ByMark, Ending, Referee, Refusal, Terms};
use ttt_protocol::wire::{Reason, Variant};
use ttt_protocol::{Mark, NotASquare};

const SECOND: Duration = Duration::from_secs(1);

fn square(name: &str) -> Result<AnySquare, NotASquare> {
    AnySquare::parse(Variant::Classic, name)
}

/// X has ten seconds, O no clock, and both three tries.
fn started(now: Instant) -> Referee {
    let terms = Terms { move_time: ByMark { x: Some(10 * SECOND), o: None }, tries: 3 };
    let mut referee = Referee::new(AnyMoves::none(Variant::Classic), terms);
    referee.start(now);
    referee
}

#[test]
fn a_full_board_is_a_draw_with_no_tenth_turn() {
    let now = Instant::now();
    let mut referee = started(now);
    for name in "A3 B3 C3 B2 A2 C2 B1 A1 C1".split(' ') {
        let turn = referee.turn(now).unwrap();
        referee.play(turn.me, square(name), Some(turn.board.ply()), now).unwrap();
    }
    assert_eq!(referee.ending(), Some(Ending { winner: None, reason: Reason::BoardFull }));
    assert_eq!(referee.turn(now), None);
}

#[test]
fn stale_is_checked_before_the_turn_and_the_square() {
    let now = Instant::now();
    let mut referee = started(now);
    let stale = Refusal::Stale { given: 4, now: 0 };
    assert_eq!(referee.play(Mark::O, square("D4"), Some(4), now), Err(stale));
    assert_eq!(referee.play(Mark::O, square("D4"), None, now), Err(Refusal::NotYourTurn));
    assert_eq!(referee.moves(), AnyMoves::none(Variant::Classic));
}

#[test]
fn illegal_tries_share_one_clock_and_are_counted_by_the_turn() {
    let now = Instant::now();
    let mut referee = started(now);
    for _ in 0..2 {
        referee.play(Mark::X, square("D4"), None, now + SECOND).unwrap_err();
    }
    assert_eq!(referee.turn(now + SECOND).unwrap().time, Some(9 * SECOND));
    referee.play(Mark::X, square("B2"), None, now).unwrap();
    for _ in 0..3 {
        assert_eq!(referee.ending(), None);
        referee.play(Mark::O, square("B2"), None, now).unwrap_err();
    }
    assert_eq!(
        referee.ending(),
        Some(Ending { winner: Some(Mark::X), reason: Reason::IllegalMove })
    );
}

#[test]
fn only_a_side_with_a_clock_runs_out_of_time() {
    let now = Instant::now();
    let mut referee = started(now);
    referee.expire(now + 9 * SECOND);
    referee.play(Mark::X, square("B2"), None, now).unwrap();
    let later = now + 1_000 * SECOND;
    referee.expire(later);
    referee.play(Mark::O, square("A1"), None, later).unwrap();
    referee.expire(later + 10 * SECOND);
    assert_eq!(referee.ending(), Some(Ending { winner: Some(Mark::O), reason: Reason::Timeout }));
}

#[test]
fn a_game_ends_once() {
    let mut referee = started(Instant::now());
    referee.forfeit(Mark::O, Reason::Resigned);
    referee.forfeit(Mark::X, Reason::Disconnected);
    referee.abort();
    assert_eq!(referee.ending(), Some(Ending { winner: Some(Mark::X), reason: Reason::Resigned }));
}
