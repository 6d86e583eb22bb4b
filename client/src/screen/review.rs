//! Stepping through a finished game, with each blunder marked.

use ttt_protocol::Moves;
use ttt_protocol::internal::{Step, review};

use super::input::{Action, Direction};
use super::scene::{GameView, Grid, KeyHint, StatusText, Tone};
use crate::wording;

pub struct Review {
    steps: Vec<Step>,
    /// How many moves are on the board, or `None` while the result is shown instead.
    shown: Option<usize>,
}

impl Review {
    pub fn new(moves: Moves) -> Self {
        Self { steps: review(moves), shown: None }
    }

    pub fn is_open(&self) -> bool {
        self.shown.is_some()
    }

    pub fn close(&mut self) {
        self.shown = None;
    }

    pub fn on_action(&mut self, action: Action) {
        if self.steps.is_empty() {
            return;
        }
        let last = self.steps.len();
        self.shown = match (action, self.shown) {
            (Action::Escape, _) | (Action::Type('v'), Some(_)) => None,
            (Action::Type('v'), None) => Some(self.first_blunder().unwrap_or(1)),
            (Action::Arrow(Direction::Right), None) => Some(1),
            (Action::Arrow(Direction::Right), Some(at)) => Some(last.min(at + 1)),
            (Action::Arrow(Direction::Left), None) => Some(last),
            (Action::Arrow(Direction::Left), Some(at)) => Some(at.saturating_sub(1)),
            (_, shown) => shown,
        };
    }

    pub fn keys(&self) -> Vec<KeyHint> {
        match self.shown {
            None if self.steps.is_empty() => Vec::new(),
            None => vec![KeyHint::letter("v", "review")],
            Some(_) => vec![
                KeyHint::button("←", "back", Action::Arrow(Direction::Left)),
                KeyHint::button("→", "next", Action::Arrow(Direction::Right)),
                KeyHint::button("Esc", "result", Action::Escape),
            ],
        }
    }

    /// Marks the blunders on `view`, and turns it back to the move under review.
    pub fn show_in(&self, view: &mut GameView) {
        for (number, (listed, step)) in (1..).zip(view.moves.iter_mut().zip(&self.steps)) {
            listed.is_blunder = step.is_blunder();
            listed.is_current = self.shown == Some(number);
        }
        if self.is_open() {
            view.grid = self.step().map_or_else(Grid::default, |step| Grid {
                board: step.board,
                last: Some(step.square),
                cursor: None,
                better: step.better.clone(),
            });
        }
    }

    /// The judgement of the move under review.
    pub fn status(&self) -> Option<StatusText> {
        let place = format!("Move {} of {}", self.shown?, self.steps.len());
        let Some(step @ Step { mark, square, worth, better, .. }) = self.step() else {
            return Some(StatusText::new(
                Tone::Neutral,
                place,
                "With best play, the game is a draw.",
            ));
        };
        Some(if step.is_blunder() {
            let better = wording::any_of(better);
            let why = format!("{mark}'s {square} {}. Better: {better}.", wording::blunder(step));
            StatusText::new(Tone::Warning, format!("{place}: a blunder"), why)
        } else {
            let outlook = match step.board.outcome() {
                Some(outcome) => format!("{}.", wording::who_won(outcome.into())),
                None => format!("With best play, that is a {worth} for {mark}."),
            };
            StatusText::new(Tone::Neutral, place, format!("{mark} plays {square}. {outlook}"))
        })
    }

    fn step(&self) -> Option<&Step> {
        self.steps.get(self.shown?.checked_sub(1)?)
    }

    fn first_blunder(&self) -> Option<usize> {
        self.steps.iter().position(Step::is_blunder).map(|index| index + 1)
    }
}
