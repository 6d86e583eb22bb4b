//! The classic board, as large as there is room for.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::Widget;
use ttt_protocol::Square;

use super::mark;
use super::pointers::{LAST_MOVE, flank, frame};
use super::theme::{self, FAINT, GOOD, WARNING};
use crate::screen::input::{Action, ClickTarget};
use crate::screen::scene::Grid;

/// The columns left of the grid, for the rows' numbers.
const MARGIN: u16 = 2;

/// The measures of one square, in characters.
#[derive(Clone, Copy)]
pub struct Geometry {
    width: u16,
    height: u16,
    /// Of a mark, in pixels.
    mark: u16,
}

impl Geometry {
    /// Largest first. The heights are odd, so that each square has a middle row.
    const ALL: [Self; 4] = [
        Self { width: 20, height: 9, mark: 14 },
        Self { width: 16, height: 7, mark: 10 },
        Self { width: 12, height: 5, mark: 8 },
        Self { width: 8, height: 3, mark: 6 },
    ];

    pub fn within(room: Size) -> Self {
        let fits = |it: &Self| it.size().width <= room.width && it.size().height <= room.height;
        let [.., smallest] = Self::ALL;
        Self::ALL.into_iter().find(fits).unwrap_or(smallest)
    }

    /// Of the whole board, with its lines and coordinates.
    pub fn size(self) -> Size {
        Size::new(MARGIN + 3 * self.width + 2, 3 * self.height + 3)
    }

    /// Returns the squares, to be clicked.
    pub fn draw(self, grid: &Grid, corner: Position, buffer: &mut Buffer) -> Vec<ClickTarget> {
        self.lines(corner, buffer);
        let draw = |square: Square| {
            let x = corner.x + MARGIN + u16::from(square.col()) * (self.width + 1);
            let y = corner.y + u16::from(square.row()) * (self.height + 1);
            let area = Rect::new(x, y, self.width, self.height);
            self.square(grid, square, area, buffer);
            (area, Action::Click(square.into()))
        };
        Square::ALL.map(draw).into()
    }

    fn lines(self, corner: Position, buffer: &mut Buffer) {
        let width = usize::from(self.width);
        let across = |fill: &str, between| vec![fill.repeat(width); 3].join(between);
        let mut rows = Vec::new();
        for number in ["3", "2", "1"] {
            for row in 0..self.height {
                let label = if row == self.height / 2 { number } else { " " };
                rows.push(format!("{label} {}", across(" ", "│")));
            }
            rows.push(format!("  {}", across("─", "┼")));
        }
        rows.pop();
        rows.push(format!("  {:^width$} {:^width$} {:^width$}", "A", "B", "C"));
        for (y, row) in (corner.y..).zip(rows) {
            buffer.set_string(corner.x, y, row, FAINT);
        }
    }

    fn square(self, grid: &Grid, square: Square, area: Rect, buffer: &mut Buffer) {
        let middle = Rect { y: area.y + area.height / 2, height: 1, ..area };
        if let Some(mark) = grid.board.get(square.into()) {
            let has_won = grid.board.winning_squares().contains(&square.into());
            let style = if has_won { theme::side(mark).reversed() } else { theme::side(mark) };
            mark::draw(mark, self.mark, area, style, buffer);
            if grid.last == Some(square.into()) && !grid.better.is_empty() {
                flank(["?", "?"], middle, WARNING.bold(), buffer);
                frame(area, WARNING, buffer);
            } else if grid.last == Some(square.into()) && !has_won {
                flank(LAST_MOVE, middle, style, buffer);
            }
        } else if grid.better.contains(&square) {
            Line::styled("better", GOOD.bold()).centered().render(middle, buffer);
            frame(area, GOOD, buffer);
        }

        if let Some(mover) = grid.board.turn().filter(|_| grid.cursor == Some(square.into())) {
            let style = theme::side(mover).bold();
            frame(area, style, buffer);
            if grid.board.get(square.into()).is_none() {
                Line::styled(square.to_string(), style).centered().render(middle, buffer);
            }
        }
    }
}
