//! Tells when a player fails so often that its bot would only throw games.

use std::time::{Duration, Instant};

use ttt_protocol::wire::Reason;

use crate::online::GameResult;

pub const MOST_IN_A_ROW: u32 = 5;

/// A process that ends after longer than this had nothing wrong with it at its start.
const SHORTEST_HEALTHY_RUN: Duration = Duration::from_secs(10);

pub struct Failures {
    in_a_row: u32,
    process_started: Instant,
}

impl Failures {
    pub fn new(now: Instant) -> Self {
        Self { in_a_row: 0, process_started: now }
    }

    pub fn are_too_many(&self) -> bool {
        self.in_a_row >= MOST_IN_A_ROW
    }

    /// It crashed, was late, or named no square.
    pub fn on_fault(&mut self) {
        self.in_a_row += 1;
    }

    /// Its process had ended between two turns.
    pub fn on_restart(&mut self, now: Instant) {
        if now.duration_since(self.process_started) < SHORTEST_HEALTHY_RUN {
            self.in_a_row += 1;
        }
        self.process_started = now;
    }

    pub fn on_game_over(&mut self, result: &GameResult) {
        let has_lost = result.ending.winner == Some(result.me.other());
        if result.moves.board().ending().is_some() {
            self.in_a_row = 0;
        } else if has_lost && result.ending.reason == Reason::IllegalMove {
            self.in_a_row += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_process_that_ends_soon_after_its_start_has_failed() {
        for (life, has_failed) in [(SHORTEST_HEALTHY_RUN, false), (SHORTEST_HEALTHY_RUN / 2, true)]
        {
            let began = Instant::now();
            let mut failures = Failures::new(began);
            for restart in 1..=MOST_IN_A_ROW {
                failures.on_restart(began + life * restart);
            }
            assert_eq!(failures.are_too_many(), has_failed);
        }
    }
}
