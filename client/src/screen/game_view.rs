//! One game as a player and a spectator both see it.

use std::time::{Duration, Instant};

use ttt_protocol::Mark;
use ttt_protocol::internal::{AnyBoard, AnyMoves};
use ttt_protocol::wire::{Kind, Points, Reason};

use super::scene::{Card, ClockReading, GameView, Grid, ListedMove, StatusText, Tone};
use crate::escape::escape;
use crate::online::{Countdown, OnlineGame};
use crate::{ultimate_words, wording};

/// The board and the players, with `below`'s card the lower one.
pub fn view(game: &OnlineGame, below: Mark, now: Instant) -> GameView {
    let moves = game.moves().unwrap_or(AnyMoves::none(game.board.variant()));
    let listed = |(square, mark)| ListedMove { mark, square, is_blunder: false, is_current: false };
    GameView {
        grid: Grid { is_final: game.ending.is_some(), ..Grid::new(game.board, moves.last()) },
        upper_card: card(game, below.other(), now),
        lower_card: card(game, below, now),
        moves: moves.squares().zip(Mark::ALL.into_iter().cycle()).map(listed).collect(),
        footnote: "",
    }
}

/// The result, as it is told to the side `me` or to a spectator.
pub fn result(game: &OnlineGame, me: Option<Mark>) -> StatusText {
    // A spectator sees the last move a moment before the result.
    let Some(ending) = game.ending else { return StatusText::new(Tone::Neutral, "Game over", "") };
    let tone = match ending.winner {
        Some(winner) => Tone::Side(winner),
        None if ending.reason == Reason::Aborted => Tone::Warning,
        None => Tone::Neutral,
    };
    StatusText::new(
        tone,
        wording::headline(ending, me, &game.players),
        wording::explanation(ending, game.board),
    )
}

pub fn name(game: &OnlineGame, mark: Mark) -> String {
    escape(&game.players[mark].name)
}

pub fn thinking(game: &OnlineGame, mark: Mark) -> String {
    let thinking = format!("{} is thinking…", name(game, mark));
    let AnyBoard::Ultimate(moves) = game.board else { return thinking };
    format!("{thinking}\n{mark} plays {}.", ultimate_words::where_to_play(moves.board()))
}

/// When a clock will next show another second.
pub fn next_tick(game: &OnlineGame, now: Instant) -> Option<Instant> {
    let tick = |mark| {
        let left = Some(game.countdown(mark, now)?.left).filter(|left| !left.is_zero())?;
        Some(now + left.saturating_sub(Duration::from_secs(seconds(left) - 1)))
    };
    Mark::ALL.into_iter().filter_map(tick).min()
}

fn card(game: &OnlineGame, mark: Mark, now: Instant) -> Card {
    let read = |Countdown { left, full }| ClockReading { left: seconds(left), of: seconds(full) };
    let role = if game.is_away(mark) {
        Some("away")
    } else {
        (game.players[mark].kind == Kind::Bot).then_some("bot")
    };
    let score = game.score.map(|score| score.map(Points::halves));
    Card {
        mark,
        name: name(game, mark),
        role,
        rating: rating(game, mark),
        score: score.filter(|score| score.x > 0 || score.o > 0).map(|score| score[mark]),
        to_move: game.side_to_move() == Some(mark),
        clock: game.countdown(mark, now).map(read),
    }
}

/// `1662? +162`: the rating, and what this game has made of it.
fn rating(game: &OnlineGame, mark: Mark) -> String {
    let Some(rating) = wording::rating_of(&game.players[mark]) else { return "unrated".into() };
    match game.rating_changes[mark] {
        None | Some(0) => rating,
        Some(change) => format!("{rating} {change:+}"),
    }
}

/// Rounded up, so that a clock shows 0:00 only when the time is over.
fn seconds(time: Duration) -> u64 {
    if time.subsec_nanos() > 0 { time.as_secs() + 1 } else { time.as_secs() }
}
