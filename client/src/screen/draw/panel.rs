//! Beside the board: a card for each player, and between them the status and the moves.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Padding, Paragraph, Widget, Wrap};

use super::move_list;
use super::theme::{self, FAINT, WARNING};
use crate::screen::scene::{Card, ClockReading, GameView, StatusText, Tone};
use crate::wording;

pub const NARROWEST: u16 = 31;
pub const WIDEST: u16 = 40;
pub const HEIGHT: u16 = 17;
/// With room for a footnote.
pub const TALL: u16 = 21;

const GAUGE_WIDTH: u64 = 10;
const URGENT_SECONDS: u64 = 10;

pub fn draw(view: &GameView, status: &StatusText, area: Rect, buffer: &mut Buffer) {
    let rows = [Length(4), Length(1), Length(1), Fill(1), Length(1), Length(4)];
    let [upper, _, headline, detail, list, lower] = area.layout(&Layout::vertical(rows));
    card(&view.upper_card, upper, buffer);
    card(&view.lower_card, lower, buffer);

    let inset = |area: Rect| area.inner(Margin::new(1, 0));
    let words = theme::fit(&status.headline, area.width - 4);
    match status.tone {
        Tone::Waiting => words.bold().render(inset(headline), buffer),
        tone => theme::chip(&words, theme::tone(tone)).render(inset(headline), buffer),
    }
    explanation(status).render(inset(detail), buffer);
    footnote(view.footnote, status, inset(detail), buffer);
    move_list::line(&view.moves, inset(list).width).render(inset(list), buffer);
}

/// The status's alert, or else its detail; and its prompt.
pub fn explanation(status: &StatusText) -> Paragraph<'_> {
    let mut text = match &status.alert {
        Some(alert) => Text::styled(alert, WARNING.bold()),
        None => Text::raw(&status.detail),
    };
    text.push_line(status.prompt.as_str().bold());
    Paragraph::new(text).wrap(Wrap { trim: true })
}

/// Sets `text` at the foot of `area`, if all of it fits below the status's explanation.
fn footnote(text: &str, status: &StatusText, area: Rect, buffer: &mut Buffer) {
    let wrap = |text| textwrap::wrap(text, usize::from(area.width));
    let mut above = wrap(status.alert.as_ref().unwrap_or(&status.detail)).len();
    if !status.prompt.is_empty() {
        above += wrap(&status.prompt).len();
    }
    let mut lines: Vec<Line> = wrap(text).into_iter().map(Line::from).collect();
    lines.push(Line::default());
    if !text.is_empty() && above + lines.len() <= area.height.into() {
        let height = u16::try_from(lines.len()).unwrap_or(area.height);
        let [_, foot] = area.layout(&Layout::vertical([Fill(1), Length(height)]));
        Paragraph::new(lines).style(FAINT).render(foot, buffer);
    }
}

fn card(card: &Card, area: Rect, buffer: &mut Buffer) {
    let side = theme::side(card.mark);
    let (border, style) =
        if card.to_move { (BorderType::Thick, side) } else { (BorderType::Rounded, FAINT) };
    let mut block =
        Block::bordered().border_type(border).border_style(style).padding(Padding::horizontal(1));
    if let Some(role) = card.role {
        block = block.title_top(Line::from(format!(" {role} ")).right_aligned());
    }
    if let Some(halves) = card.score {
        let score = Line::from(vec![" score ".into(), wording::points(halves).bold(), " ".into()]);
        block = block.title_bottom(score.right_aligned());
    }
    let [first, second] = block.inner(area).layout(&Layout::vertical([1, 1]));
    block.render(area, buffer);

    let mark = Span::styled(format!("{} ", card.mark), side.bold());
    Line::from(vec![mark, theme::fit(&card.name, first.width - 2).bold()]).render(first, buffer);
    Span::styled(format!("  {}", card.rating), FAINT).render(second, buffer);
    if let Some(reading) = card.clock {
        clock(card, reading).right_aligned().render(second, buffer);
    }
}

fn clock(card: &Card, ClockReading { left, of }: ClockReading) -> Line<'static> {
    let time = match (left / 3600, left / 60 % 60, left % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    };
    // A short clock, such as a bot's, is urgent only in its last third.
    let is_urgent = left <= URGENT_SECONDS.min(of / 3);
    let style = if is_urgent { WARNING } else { theme::side(card.mark) };
    let filled = (left * GAUGE_WIDTH).div_ceil(of.max(1));
    let gauge = (0..GAUGE_WIDTH).map(|step| {
        if step < filled { Span::styled("━", style) } else { Span::styled("·", FAINT) }
    });
    let time = if is_urgent { theme::chip(&time, style) } else { time.bold() };
    gauge.chain([" ".into(), time]).collect()
}
