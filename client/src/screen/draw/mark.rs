//! A large X or O, of any size. Its pixels are half a character high, and so about square.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ttt_protocol::Mark;

/// Draws `mark` in the middle of `area`. Its `size` in pixels is even.
pub fn draw(mark: Mark, size: u16, area: Rect, style: Style, buffer: &mut Buffer) {
    for at in area.positions() {
        // In half pixels from the centre, so that everything is a whole number.
        let x = 2 * i32::from(at.x - area.x) + 1 - i32::from(area.width);
        let y = 4 * i32::from(at.y - area.y) + 1 - 2 * i32::from(area.height);
        let symbol = match [y, y + 2].map(|y| is_inked(mark, size.into(), x.abs(), y.abs())) {
            [true, true] => "█",
            [true, false] => "▀",
            [false, true] => "▄",
            [false, false] => " ",
        };
        if let Some(cell) = buffer.cell_mut(at) {
            cell.set_symbol(symbol).set_style(style);
        }
    }
}

fn is_inked(mark: Mark, radius: i32, x: i32, y: i32) -> bool {
    match mark {
        Mark::X => {
            // A stroke is two pixels wide. From a size of 10, it has a third beside the diagonal.
            let extra_width = radius / 10 * 2;
            x.max(y) < radius && (-2..=extra_width).contains(&(x - y))
        }
        Mark::O => (radius * radius / 2..=radius * radius).contains(&(x * x + y * y)),
    }
}
