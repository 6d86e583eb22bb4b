//! The score against one opponent, for a guest or on an older server, where no series is kept.

use std::sync::Arc;

use crate::online::GameResult;

/// In half points.
#[derive(Default)]
pub struct Score {
    against: Option<Arc<str>>,
    pub mine: u32,
    pub theirs: u32,
}

impl Score {
    /// Starts from nothing, unless `opponent` is the one of the games so far.
    pub fn meet(&mut self, opponent: Arc<str>) {
        if self.against.as_ref() != Some(&opponent) {
            *self = Self { against: Some(opponent), ..Self::default() };
        }
    }

    pub fn rename_opponent(&mut self, name: Arc<str>) {
        self.against = Some(name);
    }

    pub fn count(&mut self, result: &GameResult) {
        match result.ending.winner {
            Some(winner) if winner == result.me => self.mine += 2,
            Some(_) => self.theirs += 2,
            None if !result.ending.counts() => {}
            None => {
                self.mine += 1;
                self.theirs += 1;
            }
        }
    }

    pub fn has_begun(&self) -> bool {
        self.mine + self.theirs > 0
    }
}
