//! A built-in level as a player.

use std::time::Instant;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use tokio::task::spawn_blocking;
use ttt_protocol::Board;
use ttt_protocol::internal::AnyLevel;

use super::answer::Answer;
use super::runner::{Question, Runner};

pub(super) struct LevelRunner {
    level: AnyLevel,
    rng: Xoshiro256PlusPlus,
}

impl LevelRunner {
    /// A level's only thinking is to solve the game, once. That is done on another thread, so that
    /// this one goes on pinging and timing. A move is then a look-up, far cheaper than a hand-over.
    pub async fn start(level: AnyLevel, seed: u64) -> Self {
        let solve = move || level.classic().map(|level| level.candidates(Board::EMPTY).count());
        spawn_blocking(solve).await.expect("solving the game does not fail");
        Self { level, rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }
}

impl Runner for LevelRunner {
    async fn answer(&mut self, question: Question) -> Answer {
        let began = Instant::now();
        let square = self.level.choose(question.turn.board, &mut self.rng, || true);
        Answer::new(Ok(square.expect("a move is due in a turn")), began.elapsed())
    }
}
