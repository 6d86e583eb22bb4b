//! The screen without a game.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};
use ttt_protocol::Mark;
use ttt_protocol::internal::AnyLevel;

use super::theme::{self, FAINT, PLAIN};
use super::{mark, panel};
use crate::screen::scene::{LevelChoice, LobbyView, StatusText};

pub const WIDTH: u16 = 68;
const HEIGHT: u16 = 18;
const LABEL_WIDTH: u16 = 17;
pub const BANNER_HEIGHT: u16 = 5;
/// A blank row and two of text.
const FOOTNOTE_HEIGHT: u16 = 3;

pub fn draw(lobby: &LobbyView, status: &StatusText, area: Rect, buffer: &mut Buffer) {
    // Links and commands get the room that they need to stand beside their labels.
    let needed = lobby.ways.iter().map(|(_, text)| theme::width(text).saturating_add(LABEL_WIDTH));
    let width = needed.fold(WIDTH, u16::max).min(area.width);
    let mut lines: Vec<Line> = lobby.house.into_iter().flat_map(house).collect();
    lines.push(lobby.heading.bold().into());
    // A part of a link or command is of no use, so each is shown whole or not at all.
    for (label, text) in &lobby.ways {
        let way = way(label, text, width);
        if lines.len() + way.len() <= usize::from(area.height - BANNER_HEIGHT) {
            lines.extend(way);
        }
    }
    let used = u16::try_from(lines.len()).unwrap_or(area.height);

    let area =
        area.centered(Length(width), Length(HEIGHT.max(BANNER_HEIGHT + used + FOOTNOTE_HEIGHT)));
    // A blank row follows the banner where there is room.
    let has_room = area.height > BANNER_HEIGHT + used;
    let top = Length(if has_room { BANNER_HEIGHT + 1 } else { BANNER_HEIGHT });
    let [top, text, rest] = area.layout(&Layout::vertical([top, Length(used), Fill(1)]));
    banner(status, Rect { height: BANNER_HEIGHT, ..top }, buffer);
    Paragraph::new(lines).render(text, buffer);
    if rest.height >= FOOTNOTE_HEIGHT {
        let footnote = Paragraph::new(format!("\n{}", lobby.footnote)).style(FAINT);
        footnote.wrap(Wrap { trim: true }).render(rest, buffer);
    }
}

pub fn banner(status: &StatusText, area: Rect, buffer: &mut Buffer) {
    let columns = Layout::horizontal([Length(8), Length(8), Length(0), Fill(1)]).spacing(2);
    let [x, o, _, words] = area.layout(&columns);
    for (mark, place) in [(Mark::X, x), (Mark::O, o)] {
        mark::draw(mark, 8, place, theme::side(mark), buffer);
    }
    let [_, headline, detail] = words.layout(&Layout::vertical([1, 1, 3]));
    Span::styled(&status.headline, theme::tone(status.tone).bold()).render(headline, buffer);
    panel::explanation(status).render(detail, buffer);
}

fn house(LevelChoice { levels, chosen }: LevelChoice) -> [Line<'static>; 4] {
    let choice = |&level: &AnyLevel| {
        if level == chosen {
            theme::chip(&level.to_string(), PLAIN)
        } else {
            format!(" {level} ").into()
        }
    };
    let manner = match chosen {
        AnyLevel::First => "Takes the first empty square.",
        AnyLevel::Random => "Plays anywhere.",
        AnyLevel::Careful => "Wins and blocks when it can, but walks into traps.",
        AnyLevel::Perfect => "Never loses.",
        AnyLevel::Cunning => "Never loses, and sets traps.",
        AnyLevel::Easy => "Looks ahead a little. A good start.",
        AnyLevel::Medium => "Looks ahead, and punishes most mistakes.",
        AnyLevel::Hard => "Looks far ahead, and is very hard to beat.",
    };
    let mut choices = Line::from(" ");
    choices.extend(levels.iter().map(choice));
    [
        Line::from(vec!["Play the house now".bold(), Span::styled(": press Enter", FAINT)]),
        choices,
        Line::styled(format!("  {manner}"), FAINT),
        Line::default(),
    ]
}

/// `text` stands beside its label, or else on rows of its own, with nothing between to spoil a copy.
fn way(label: &str, text: &str, width: u16) -> Vec<Line<'static>> {
    let label = Span::styled(format!("  {label:<0$}", usize::from(LABEL_WIDTH - 2)), FAINT);
    if theme::width(text) <= width - LABEL_WIDTH {
        return vec![Line::from(vec![label, text.to_owned().into()])];
    }
    let mut lines = vec![Line::from(label)];
    lines.extend(theme::rows(text, width).into_iter().map(Line::from));
    lines
}
