//! A tournament's standings, below the status.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::lobby::{BANNER_HEIGHT, WIDTH, banner};
use super::theme::{self, FAINT};
use crate::screen::scene::{StandingsRow, StatusText};

const NAME_WIDTH: u16 = 34;

pub fn draw(rows: &[StandingsRow], status: &StatusText, area: Rect, buffer: &mut Buffer) {
    let area = area.centered_horizontally(Length(WIDTH));
    let parts = Layout::vertical([Length(1), Length(BANNER_HEIGHT), Length(1), Fill(1), Length(1)]);
    let [_, top, _, table, _] = area.layout(&parts);
    banner(status, top, buffer);

    // The player's own row takes the last line, if it would be out of sight.
    let mut shown: Vec<&StandingsRow> = rows.iter().take(table.height.into()).collect();
    if let Some(own) = rows.iter().skip(shown.len()).find(|row| row.is_own) {
        shown.pop();
        shown.push(own);
    }
    Paragraph::new(shown.into_iter().map(line).collect::<Vec<_>>()).render(table, buffer);
}

fn line(row: &StandingsRow) -> Line<'static> {
    let name = theme::fit(&row.name, NAME_WIDTH);
    let gap = " ".repeat((NAME_WIDTH - theme::width(&name)).into());
    let pointer = if row.is_own { '›' } else { ' ' };
    let text = format!("{pointer}{:>4}  {name}{gap}{:>6}", row.rank, row.points);
    let text = if row.is_own { text.bold() } else { text.into() };
    Line::from(vec![text, Span::styled(format!("  {}", row.remark), FAINT)])
}
