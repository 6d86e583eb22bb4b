//! Choosing a square: by its name, with the arrows, or with the mouse.

use ttt_protocol::{NotASquare, Square};

use super::input::{Action, Direction};

/// Enough to quote what was mistyped.
const MOST_TYPED: usize = 8;

pub struct SquarePicker {
    pub cursor: Square,
    pub typed: String,
}

impl SquarePicker {
    pub fn at_centre() -> Self {
        Self { cursor: Square::ALL[4], typed: String::new() }
    }

    /// What was chosen, if `action` completes a choice.
    pub fn on_action(&mut self, action: Action) -> Option<Result<Square, NotASquare>> {
        match action {
            Action::Type(c) => self.add(c),
            Action::Erase => {
                self.typed.pop();
            }
            Action::Paste(Some(square)) => self.typed = square.to_string(),
            Action::Paste(None) | Action::Escape | Action::Interrupt => self.typed.clear(),
            Action::Arrow(direction) => self.go_to(neighbour(self.cursor, direction)),
            // A nudge of the mouse must not change what Enter does with a typed name.
            Action::Point(_) if !self.typed.is_empty() => {}
            Action::Point(square) => self.go_to(square),
            Action::Click(square) => {
                self.go_to(square);
                return Some(Ok(square));
            }
            Action::Enter if self.typed.is_empty() => return Some(Ok(self.cursor)),
            Action::Enter => return Some(std::mem::take(&mut self.typed).parse()),
        }
        self.cursor = self.typed.parse().unwrap_or(self.cursor);
        None
    }

    fn add(&mut self, c: char) {
        // A column begins a new name, so that a stray key or a change of mind needs no erasing.
        let is_column = format!("{c}1").parse::<Square>().is_ok();
        if is_column && format!("{}{c}", self.typed).parse::<Square>().is_err() {
            self.typed.clear();
        }
        if c.is_alphanumeric() && self.typed.chars().count() < MOST_TYPED {
            self.typed.push(c);
        }
    }

    fn go_to(&mut self, square: Square) {
        self.cursor = square;
        self.typed.clear();
    }
}

/// The next square that way, or `square` itself at the edge.
fn neighbour(square: Square, direction: Direction) -> Square {
    let row = square.row();
    let col = square.col();
    let (row, col) = match direction {
        Direction::Left => (row, col.saturating_sub(1)),
        Direction::Right => (row, col + 1),
        Direction::Up => (row.saturating_sub(1), col),
        Direction::Down => (row + 1, col),
    };
    Square::new(row, col).unwrap_or(square)
}
