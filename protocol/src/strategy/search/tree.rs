//! The moves that have been tried, and the choice of which to try next.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::node::Node;
use super::playout::playout;
use super::position::{Move, Position};
use crate::strategy::Worth;

/// The root stands for the opponent's last move, so its children are the moves to choose from.
const ROOT: usize = 0;

pub struct Tree {
    position: Position,
    /// Each playout expands at most one of them.
    nodes: Vec<Node>,
    rng: Xoshiro256PlusPlus,
}

impl Tree {
    /// A tree of the moves in `position`, whose game must not be over.
    pub fn new(position: Position, rng: Xoshiro256PlusPlus) -> Self {
        let mut tree = Self { position, nodes: vec![Node::new(Move::default())], rng };
        tree.expand(ROOT, &position);
        // Their order settles ties, and must not favour a corner of the board.
        tree.nodes[ROOT + 1..].shuffle(&mut tree.rng);
        tree
    }

    /// Whether more playouts cannot change the best move.
    pub fn is_decided(&self) -> bool {
        let root = &self.nodes[ROOT];
        root.proven().is_some() || root.children.len() == 1
    }

    /// Follows the most promising moves to the edge of the tree, and learns from one playout there.
    pub fn grow(&mut self) {
        let mut position = self.position;
        self.visit(ROOT, &mut position);
    }

    pub fn best_move(&self) -> Option<Move> {
        let best = self.children(ROOT).iter().max_by(|a, b| a.compare_merit(b));
        best.map(|node| node.played)
    }

    /// Visits an unproven node whose move has led to `position`, and returns the result for that
    /// move's side.
    fn visit(&mut self, index: usize, position: &mut Position) -> Worth {
        let node = &self.nodes[index];
        if node.is_visited() && node.children.is_empty() {
            self.expand(index, position);
        }
        let node = &self.nodes[index];
        let result = if let Some(worth) = node.proven() {
            worth
        } else if node.children.is_empty() {
            -playout(*position, &mut self.rng)
        } else {
            let child = self.most_promising_child(index);
            position.play(self.nodes[child].played);
            let result = -self.visit(child, position);
            if self.nodes[child].proven().is_some() {
                self.prove(index);
            }
            result
        };
        self.nodes[index].record(result);
        result
    }

    fn expand(&mut self, index: usize, position: &Position) {
        let first = self.nodes.len();
        position.moves().for_each(|played| {
            let mut next = *position;
            next.play(played);
            let mut child = Node::new(played);
            if let Some(worth) = next.evident_worth() {
                child.set_proven(-worth);
            }
            self.nodes.push(child);
        });
        self.nodes[index].children = first..self.nodes.len();
        self.prove(index);
    }

    /// A move's worth is certain once one answer is known to win, or all answers are certain.
    fn prove(&mut self, index: usize) {
        let answers = self.children(index).iter().map(Node::proven);
        if let Some(best) = answers.clone().flatten().max()
            && (best == Worth::Win || answers.clone().all(|proven| proven.is_some()))
        {
            self.nodes[index].set_proven(-best);
        }
    }

    fn most_promising_child(&self, index: usize) -> usize {
        let parent = &self.nodes[index];
        let exploration = parent.exploration();
        let mut best = (parent.children.start, f32::NEG_INFINITY);
        for (child, node) in parent.children.clone().zip(self.children(index)) {
            let priority = node.priority(exploration);
            if priority > best.1 {
                best = (child, priority);
            }
        }
        best.0
    }

    fn children(&self, index: usize) -> &[Node] {
        &self.nodes[self.nodes[index].children.clone()]
    }
}
