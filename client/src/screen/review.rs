//! Stepping through a finished game. The classic game is solved, so its blunders are marked.

use ttt_protocol::internal::{AnyMoves, Step, review};
use ttt_protocol::{Outcome, ultimate};

use super::input::{Action, Direction};
use super::scene::{GameView, Grid, KeyHint, StatusText, Tone};
use crate::{ultimate_words, wording};

pub struct Review {
    moves: AnyMoves,
    /// The judgement of each move. Ultimate has none.
    steps: Vec<Step>,
    /// How many moves are on the board, or `None` while the result is shown instead.
    shown: Option<usize>,
}

impl Review {
    pub fn new(moves: AnyMoves) -> Self {
        Self { moves, steps: moves.classic().map_or(Vec::new(), review), shown: None }
    }

    pub fn is_open(&self) -> bool {
        self.shown.is_some()
    }

    pub fn close(&mut self) {
        self.shown = None;
    }

    pub fn on_action(&mut self, action: Action) {
        if self.moves.is_empty() {
            return;
        }
        let last = self.moves.len();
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
            None if self.moves.is_empty() => Vec::new(),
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
        for (index, listed) in view.moves.iter_mut().enumerate() {
            listed.is_blunder = self.steps.get(index).is_some_and(Step::is_blunder);
            listed.is_current = self.shown == Some(index + 1);
        }
        if let Some(shown) = self.shown {
            let moves = self.moves.first(shown);
            view.grid = Grid::new(moves.board(), moves.last());
            view.grid.better = self.step().map_or(Vec::new(), |step| step.better.clone());
        }
    }

    /// What there is to say of the move under review.
    pub fn status(&self) -> Option<StatusText> {
        let shown = self.shown?;
        let place = format!("Move {shown} of {}", self.moves.len());
        Some(match self.moves.first(shown) {
            AnyMoves::Classic(_) => self.judgement(place),
            AnyMoves::Ultimate(moves) => {
                StatusText::new(Tone::Neutral, place, describe_last_move(moves))
            }
        })
    }

    fn judgement(&self, place: String) -> StatusText {
        let Some(step @ Step { mark, square, worth, better, .. }) = self.step() else {
            return StatusText::new(Tone::Neutral, place, "With best play, the game is a draw.");
        };
        if step.is_blunder() {
            let better = wording::any_of(better);
            let why = format!("{mark}'s {square} {}. Better: {better}.", wording::blunder(step));
            StatusText::new(Tone::Warning, format!("{place}: a blunder"), why)
        } else {
            let outlook = match step.board.outcome() {
                Some(outcome) => format!("{}.", wording::who_won(outcome.into())),
                None => format!("With best play, that is a {worth} for {mark}."),
            };
            StatusText::new(Tone::Neutral, place, format!("{mark} plays {square}. {outlook}"))
        }
    }

    fn step(&self) -> Option<&Step> {
        self.steps.get(self.shown?.checked_sub(1)?)
    }

    fn first_blunder(&self) -> Option<usize> {
        self.steps.iter().position(Step::is_blunder).map(|index| index + 1)
    }
}

/// What the last of the `moves` has done, and what follows from it.
fn describe_last_move(moves: ultimate::Moves) -> String {
    let Some(&square) = moves.last() else { return "X starts, in any board.".into() };
    let board = moves.board();
    let mark = board.get(square).expect("a played square has a mark");
    let small = square.small_board();
    let effect = match board.outcome_of(small) {
        Some(Outcome::Win(_)) => format!(", and wins the {small} board"),
        Some(Outcome::Draw) => format!(", and the {small} board is drawn"),
        None => String::new(),
    };
    let sequel = match board.outcome() {
        Some(outcome) => wording::who_won(outcome.into()),
        None => format!("{} is next, {}", mark.other(), ultimate_words::where_to_play(board)),
    };
    format!("{mark} plays {square}{effect}. {sequel}.")
}
