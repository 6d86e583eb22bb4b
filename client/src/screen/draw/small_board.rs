//! What surrounds or covers the squares of one of Ultimate's small boards.
//!
//! Where the next move may be, the frame is thick. Where the cursor's square would send the opponent,
//! it has a label, and is double unless it is thick.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};
use ttt_protocol::{Mark, Outcome};

use super::mark;
use super::theme::{self, FAINT};

/// What there is to see of a small board, beside its squares.
pub struct SmallBoardView {
    pub outcome: Option<Outcome>,
    /// It is one of the three in a row.
    pub has_won: bool,
    /// The side that may play in it now.
    pub mover: Option<Mark>,
    /// No other board will do for that side.
    pub is_due: bool,
    /// The side that may play in it after the cursor's square.
    pub next: Option<Mark>,
}

impl SmallBoardView {
    pub fn owner(&self) -> Option<Mark> {
        self.outcome.and_then(Outcome::winner)
    }

    pub fn draw_frame(&self, area: Rect, buffer: &mut Buffer) {
        let (border, style) = match (self.mover, self.next) {
            (Some(mover), _) => (BorderType::Thick, theme::side(mover).bold()),
            (None, Some(next)) => (BorderType::Double, theme::side(next)),
            (None, None) => (BorderType::Rounded, FAINT),
        };
        let mut block = Block::bordered().border_type(border).border_style(style);
        if let Some(mover) = self.mover.filter(|_| self.is_due) {
            block = block.title_top(label(&format!("{mover} plays"), style.reversed(), area));
        } else if self.outcome == Some(Outcome::Draw) {
            block = block.title_top(label("drawn", FAINT, area));
        }
        if let Some(next) = self.next {
            let style = theme::side(next).bold().reversed();
            block = block.title_bottom(label(&format!("{next} next"), style, area));
        }
        block.render(area, buffer);
    }

    /// Covers a board that is won with its owner's mark, of this `size` in pixels.
    pub fn draw_owner(&self, size: u16, area: Rect, buffer: &mut Buffer) {
        let Some(owner) = self.owner() else { return };
        let style = if self.has_won { theme::side(owner).reversed() } else { theme::side(owner) };
        let inside = area.inner(Margin::new(1, 1));
        buffer.set_style(inside, style);
        // A mark is an even number of pixels wide.
        mark::draw(owner, size, Rect { width: inside.width / 2 * 2, ..inside }, style, buffer);
    }
}

/// Draws the lines of a small board inside its frame's `area`, around its `centre` square.
pub fn draw_lines(area: Rect, centre: Rect, buffer: &mut Buffer) {
    for at in area.inner(Margin::new(1, 1)).positions() {
        let is_upright = at.x == centre.left() - 1 || at.x == centre.right();
        let is_level = at.y == centre.top() - 1 || at.y == centre.bottom();
        let symbol = match (is_upright, is_level) {
            (true, true) => "┼",
            (true, false) => "│",
            (false, true) => "─",
            (false, false) => continue,
        };
        buffer.set_string(at.x, at.y, symbol, FAINT);
    }
}

/// A title for the frame of `area`, with a space on each side where there is room.
fn label(text: &str, style: Style, area: Rect) -> Line<'static> {
    let has_room = theme::width(text) + 4 <= area.width;
    let text = if has_room { format!(" {text} ") } else { text.to_owned() };
    Line::from(Span::styled(text, style)).centered()
}
