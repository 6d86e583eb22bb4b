//! What the search knows of one move.

use std::cmp::Ordering;
use std::ops::Range;

use super::position::Move;
use crate::strategy::Worth;

/// How much a move's uncertainty counts beside its mean result.
const EXPLORATION: f32 = 0.45;

/// So great that every move is tried once before any is tried twice.
const UNTRIED: f32 = 1_000.0;

/// A move, judged for the side that makes it.
#[derive(Clone, Debug)]
pub struct Node {
    pub played: Move,
    /// The answers to it, as indexes in the tree. There are none until it is expanded.
    pub children: Range<usize>,
    proven: Option<Worth>,
    visits: f32,
    /// The mean result of its visits, from 0 for all lost to 1 for all won. Once the move is proven
    /// it is less than any other, since more visits would teach nothing.
    mean: f32,
    /// One over the root of its visits. It is read far more often than it changes.
    uncertainty: f32,
}

impl Node {
    pub fn new(played: Move) -> Self {
        Self { played, children: 0..0, proven: None, visits: 0.0, mean: 0.5, uncertainty: UNTRIED }
    }

    /// What the move is worth, once that is certain.
    pub fn proven(&self) -> Option<Worth> {
        self.proven
    }

    pub fn set_proven(&mut self, worth: Worth) {
        self.proven = Some(worth);
        self.mean = f32::NEG_INFINITY;
    }

    pub fn is_visited(&self) -> bool {
        self.visits > 0.0
    }

    /// Counts a visit that ended in `result`.
    pub fn record(&mut self, result: Worth) {
        self.visits += 1.0;
        if self.proven.is_none() {
            self.mean += (points(result) - self.mean) / self.visits;
            self.uncertainty = self.visits.sqrt().recip();
        }
    }

    /// How much the uncertainty of this node's children counts in their priority.
    pub fn exploration(&self) -> f32 {
        EXPLORATION * (self.visits + 1.0).ln().sqrt()
    }

    /// How much it deserves the next visit, by the formula UCB1.
    pub fn priority(&self, exploration: f32) -> f32 {
        self.mean + exploration * self.uncertainty
    }

    /// Orders moves by how much they deserve to be played, for which uncertainty counts against
    /// them. Of lost moves, the one that took longest to refute is the best.
    pub fn compare_merit(&self, other: &Self) -> Ordering {
        self.merit().total_cmp(&other.merit()).then(self.visits.total_cmp(&other.visits))
    }

    fn merit(&self) -> f32 {
        match self.proven {
            None => self.mean - EXPLORATION * self.uncertainty,
            Some(Worth::Loss) => f32::NEG_INFINITY,
            Some(Worth::Draw) => points(Worth::Draw),
            Some(Worth::Win) => f32::INFINITY,
        }
    }
}

fn points(result: Worth) -> f32 {
    match result {
        Worth::Loss => 0.0,
        Worth::Draw => 0.5,
        Worth::Win => 1.0,
    }
}
