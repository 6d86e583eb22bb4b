//! Choosing a square: by its name, with the arrows, or with the mouse.

use std::mem;

use ttt_protocol::internal::{AnyBoard, AnySquare};
use ttt_protocol::ultimate::{self, SmallBoard};
use ttt_protocol::wire::Variant;
use ttt_protocol::{NotASquare, Square};

use super::input::{Action, Direction};

/// Enough to quote what was mistyped.
const MOST_TYPED: usize = 8;

const CENTRE: usize = 4;

pub struct SquarePicker {
    variant: Variant,
    /// The small board that the cursor stays in.
    due: Option<SmallBoard>,
    cursor: AnySquare,
    pub typed: String,
}

impl SquarePicker {
    pub fn at_centre(variant: Variant) -> Self {
        let cursor = match AnyBoard::empty(variant) {
            AnyBoard::Classic(_) => Square::ALL[CENTRE].into(),
            AnyBoard::Ultimate(_) => centre_of(SmallBoard::ALL[CENTRE]).into(),
        };
        Self { variant, due: None, cursor, typed: String::new() }
    }

    /// The square that Enter plays, unless what is typed is none.
    pub fn cursor(&self) -> AnySquare {
        self.named(&self.typed).unwrap_or(self.cursor)
    }

    /// In Ultimate, the cursor goes to the free square nearest to the centre of where one may play.
    pub fn on_turn(&mut self, board: AnyBoard) {
        let AnyBoard::Ultimate(moves) = board else { return };
        self.due = moves.board().due();
        let centre = centre_of(self.due.unwrap_or(SmallBoard::ALL[CENTRE]));
        let distance = |square: &ultimate::Square| {
            square.row().abs_diff(centre.row()) + square.col().abs_diff(centre.col())
        };
        self.cursor = moves.board().legal().min_by_key(distance).unwrap_or(centre).into();
    }

    /// What was chosen, if `action` completes a choice.
    pub fn on_action(&mut self, action: Action) -> Option<Result<AnySquare, NotASquare>> {
        match action {
            Action::Type(c) => self.add(c),
            Action::Erase => {
                self.typed.pop();
            }
            Action::Paste(named) => {
                self.typed = named[self.variant].map_or(String::new(), |it| it.to_string());
            }
            Action::Escape | Action::Interrupt => self.typed.clear(),
            Action::Arrow(direction) => {
                self.typed.clear();
                self.go_to(self.neighbour(direction));
            }
            // A nudge of the mouse must not change what Enter does with a typed name.
            Action::Point(_) if !self.typed.is_empty() => {}
            Action::Point(square) => self.go_to(square),
            Action::Click(square) => {
                self.typed.clear();
                self.go_to(square);
                return Some(Ok(square));
            }
            Action::Enter if self.typed.is_empty() => return Some(Ok(self.cursor)),
            Action::Enter => {
                let typed = mem::take(&mut self.typed);
                return Some(self.named(&typed));
            }
        }
        self.go_to(self.cursor());
        None
    }

    fn named(&self, text: &str) -> Result<AnySquare, NotASquare> {
        AnySquare::parse(self.variant, text)
    }

    fn add(&mut self, c: char) {
        // A column begins a new name, so that a stray key or a change of mind needs no erasing.
        let is_column = self.named(&format!("{c}1")).is_ok();
        if is_column && self.named(&format!("{}{c}", self.typed)).is_err() {
            self.typed.clear();
        }
        if c.is_alphanumeric() && self.typed.chars().count() < MOST_TYPED {
            self.typed.push(c);
        }
    }

    fn go_to(&mut self, square: AnySquare) {
        let leaves_due_board = match (square, self.due) {
            (AnySquare::Ultimate(square), Some(due)) => square.small_board() != due,
            _ => false,
        };
        if !leaves_due_board {
            self.cursor = square;
        }
    }

    /// The next square that way, or the cursor's own at the edge.
    fn neighbour(&self, direction: Direction) -> AnySquare {
        let row = self.cursor.row();
        let col = self.cursor.col();
        let (row, col) = match direction {
            Direction::Left => (row, col.saturating_sub(1)),
            Direction::Right => (row, col + 1),
            Direction::Up => (row.saturating_sub(1), col),
            Direction::Down => (row + 1, col),
        };
        AnySquare::new(self.variant, row, col).unwrap_or(self.cursor)
    }
}

fn centre_of(small: SmallBoard) -> ultimate::Square {
    ultimate::Square::within(small, SmallBoard::ALL[CENTRE])
}
