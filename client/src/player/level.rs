//! A built-in level as a player.

use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tokio::task::spawn_blocking;
use tokio_util::sync::CancellationToken;
use ttt_protocol::Board;
use ttt_protocol::internal::{AnyBoard, AnyLevel, AnySquare};

use super::answer::{Answer, Fault};
use super::runner::{Question, Runner};

/// All its thinking is done on other threads, so that this one goes on pinging and timing.
pub(super) struct LevelRunner {
    level: AnyLevel,
    rng: Xoshiro256PlusPlus,
}

impl LevelRunner {
    /// A classic level solves the game, once. A move is then a look-up, far cheaper than a hand-over.
    pub async fn start(level: AnyLevel, seed: u64) -> Self {
        if let Some(classic) = level.classic() {
            let solve = move || classic.candidates(Board::EMPTY).count();
            spawn_blocking(solve).await.expect("solving the game does not fail");
        }
        Self { level, rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    async fn search(&mut self, board: AnyBoard, time: Option<Duration>) -> Option<AnySquare> {
        let level = self.level;
        // With a generator of its own, a search that is cut short changes no later one.
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.rng.random());
        let began = Instant::now();
        let caller_has_gone = CancellationToken::new();
        // A thread cannot be aborted, so it is told when this future is dropped.
        let _tell_when_dropped = caller_has_gone.clone().drop_guard();
        let has_time = move || {
            !caller_has_gone.is_cancelled() && time.is_none_or(|time| began.elapsed() < time)
        };
        let searching = spawn_blocking(move || level.choose(board, &mut rng, has_time));
        searching.await.expect("a search does not fail")
    }
}

impl Runner for LevelRunner {
    async fn answer(&mut self, question: Question) -> Answer {
        let board = question.turn.board;
        let time = question.time_to_think();
        let began = Instant::now();
        let square = if self.level.playouts().is_some() {
            self.search(board, time).await
        } else {
            self.level.choose(board, &mut self.rng, || true)
        };
        // It stops when its time is up, so whatever it took beyond that was the computer's delay.
        let took = began.elapsed().min(time.unwrap_or(Duration::MAX));
        let other_variant = || Fault::Declined(format!("it does not play {}", board.variant()));
        Answer::new(square.ok_or_else(other_variant), took)
    }
}

#[cfg(test)]
mod tests {
    use ttt_protocol::internal::Turn;
    use ttt_protocol::wire::Variant;

    use super::*;

    #[tokio::test]
    async fn a_search_whose_time_has_gone_in_waiting_still_gives_a_legal_move() {
        let board = AnyBoard::empty(Variant::Ultimate);
        let clock = Duration::from_secs(1);
        let turn = Turn::new(board, Some(clock)).unwrap();
        let question = Question { waited: clock, ..Question::outside_a_game(turn) };

        let answer = LevelRunner::start(AnyLevel::Hard, 1).await.answer(question).await;
        assert!(board.play(answer.choice.unwrap()).is_ok());
        assert_eq!(answer.took, Duration::ZERO);
    }
}
