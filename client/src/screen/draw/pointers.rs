//! The signs that point at a square, on either board.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

pub const LAST_MOVE: [&str; 2] = ["▸", "◂"];

/// Marks the four corners of `area`.
pub fn frame(area: Rect, style: Style, buffer: &mut Buffer) {
    flank(["┏", "┓"], area, style, buffer);
    flank(["┗", "┛"], Rect { y: area.bottom() - 1, ..area }, style, buffer);
}

/// Marks both ends of the first row of `area`.
pub fn flank([left, right]: [&str; 2], area: Rect, style: Style, buffer: &mut Buffer) {
    buffer.set_string(area.left(), area.y, left, style);
    buffer.set_string(area.right() - 1, area.y, right, style);
}
