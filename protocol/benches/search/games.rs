//! Series of games from the empty board, with the sides alternating.

use std::fmt::Display;

use rand::SeedableRng;
use rand::rngs::StdRng;
use ttt_protocol::internal::{AnyBoard, AnyLevel, AnySquare};
use ttt_protocol::ultimate::{Board, Moves, Square};
use ttt_protocol::{Mark, Outcome};

use crate::Result;

pub const HEADING: &str = "\
| player | against | won | drawn | lost | points | points if `more_boards` were a draw | games won as O |
| --- | --- | --- | --- | --- | --- | --- | --- |";

pub trait Player: Display {
    /// Its next move, in a game that is not over.
    fn choose(&mut self, moves: Moves, rng: &mut StdRng) -> Result<Square>;
}

impl Player for AnyLevel {
    fn choose(&mut self, moves: Moves, rng: &mut StdRng) -> Result<Square> {
        match AnyLevel::choose(*self, AnyBoard::Ultimate(moves), rng, || true) {
            Some(AnySquare::Ultimate(square)) => Ok(square),
            _ => Err(format!("{self} has no move").into()),
        }
    }
}

/// One player's results.
#[derive(Default)]
struct Score {
    won: u32,
    drawn: u32,
    lost: u32,
}

impl Score {
    fn record(&mut self, me: Mark, winner: Option<Mark>) {
        match winner {
            None => self.drawn += 1,
            Some(winner) if winner == me => self.won += 1,
            Some(_) => self.lost += 1,
        }
    }

    fn percent_of_points(&self) -> f64 {
        percent(2 * self.won + self.drawn, 2 * (self.won + self.drawn + self.lost))
    }
}

/// Prints a row under [`HEADING`]. The number of games must be even.
pub fn measure(mut player: impl Player, mut opponent: impl Player, games: u32) -> Result<()> {
    let mut rng = StdRng::seed_from_u64(1);
    let (mut score, mut by_lines_alone, mut won_as_o) = (Score::default(), Score::default(), 0);
    for me in (0..games / 2).flat_map(|_| Mark::ALL) {
        let end = play(me, &mut player, &mut opponent, &mut rng)?;
        let winner = end.outcome().and_then(Outcome::winner);
        score.record(me, winner);
        by_lines_alone.record(me, winner.filter(|_| end.winning_boards().count() > 0));
        won_as_o += u32::from(me == Mark::O && winner == Some(me));
    }
    let Score { won, drawn, lost } = score;
    println!(
        "| {player} | {opponent} | {won} | {drawn} | {lost} | {:.1}% | {:.1}% | {:.1}% |",
        score.percent_of_points(),
        by_lines_alone.percent_of_points(),
        percent(won_as_o, games / 2),
    );
    Ok(())
}

/// The last position of a game in which `player` has the mark `me`.
fn play(
    me: Mark,
    player: &mut impl Player,
    opponent: &mut impl Player,
    rng: &mut StdRng,
) -> Result<Board> {
    let mut moves = Moves::NONE;
    while let Some(mover) = moves.board().turn() {
        let square =
            if mover == me { player.choose(moves, rng) } else { opponent.choose(moves, rng) };
        moves = moves.play(square?)?;
    }
    Ok(moves.board())
}

fn percent(part: u32, whole: u32) -> f64 {
    100.0 * f64::from(part) / f64::from(whole)
}
