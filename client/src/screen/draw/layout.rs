//! Laying a scene out in a terminal of any size.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Margin, Position, Rect, Size};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};
use ttt_protocol::internal::AnyBoard;

use super::classic_board::Geometry;
use super::theme::{self, FAINT, PLAIN};
use super::ultimate_geometry::UltimateGeometry;
use super::{lobby, panel, standings, ultimate_board};
use crate::screen::input::ClickTarget;
use crate::screen::scene::{Body, GameView, KeyHint, Scene, StatusText};

const SMALLEST: Size = Size::new(64, 18);
const GUTTER: u16 = 3;

/// Draws `scene` over the whole buffer, and returns what can be clicked.
pub fn scene(scene: &Scene, buffer: &mut Buffer) -> Vec<ClickTarget> {
    if buffer.area.width < SMALLEST.width || buffer.area.height < SMALLEST.height {
        too_small(&scene.status, buffer);
        return Vec::new();
    }
    let area = buffer.area.inner(Margin::new(1, 0));
    let [top, body, bottom] = area.layout(&Layout::vertical([Length(1), Fill(1), Length(1)]));
    header(&scene.place, top, buffer);
    let mut targets = keys(&scene.keys, bottom, buffer);
    match &scene.body {
        Body::Lobby(content) => lobby::draw(content, &scene.status, body, buffer),
        Body::Standings(rows) => standings::draw(rows, &scene.status, body, buffer),
        Body::Game(content) => targets.extend(game(content, &scene.status, body, buffer)),
    }
    targets
}

pub fn remove_colour(buffer: &mut Buffer) {
    buffer.set_style(buffer.area, PLAIN.fg(Color::Reset));
}

fn game(view: &GameView, status: &StatusText, area: Rect, buffer: &mut Buffer) -> Vec<ClickTarget> {
    let room = Size::new(area.width - GUTTER - panel::NARROWEST, area.height);
    match view.grid.board {
        AnyBoard::Classic(_) => {
            let geometry = Geometry::within(room);
            let (corner, beside) = arrange(geometry.size(), panel::HEIGHT, area);
            panel::draw(view, status, beside, buffer);
            geometry.draw(&view.grid, corner, buffer)
        }
        AnyBoard::Ultimate(moves) => {
            let geometry = UltimateGeometry::within(room);
            let (corner, beside) = arrange(geometry.size(), panel::TALL, area);
            panel::draw(view, status, beside, buffer);
            ultimate_board::draw(&view.grid, moves.board(), geometry, corner, buffer)
        }
    }
}

/// The corner of a board of this `size`, and the panel's area beside it.
fn arrange(size: Size, panel_height: u16, area: Rect) -> (Position, Rect) {
    let width = panel::WIDEST.min(area.width - GUTTER - size.width);
    let columns = Layout::horizontal([size.width, width]).spacing(GUTTER).flex(Flex::Center);
    let [left, right] = area.layout(&columns);

    // The panel stands level with the grid, above the row of the columns' letters.
    let left = left.centered_vertically(Length(size.height));
    let level = Rect { y: left.y, height: size.height - 1, ..right };
    let right = if level.height < panel_height { right } else { level };
    (left.as_position(), right.centered_vertically(Length(panel_height)))
}

fn header(place: &[String], area: Rect, buffer: &mut Buffer) {
    let place = theme::fit(&place.join(" · "), area.width - 5);
    Line::from(vec!["ttt  ".bold(), Span::styled(place, FAINT)]).render(area, buffer);
}

/// Sets the keys in a row, with as much room between them as there is.
fn keys(keys: &[KeyHint], area: Rect, buffer: &mut Buffer) -> Vec<ClickTarget> {
    let hint = |key: &KeyHint, words: usize| {
        let effect = key.effect.split(' ').take(words).collect::<Vec<_>>().join(" ");
        Line::from(vec![key.name.bold(), " ".into(), Span::styled(effect, FAINT)])
    };
    let needed: usize = keys.iter().map(|key| hint(key, usize::MAX).width() + 3).sum();
    // Where they do not all fit, each keeps the first word of its effect.
    let all_fit = needed <= usize::from(area.width) + 3;
    let words = if all_fit { usize::MAX } else { 1 };
    let gap = if all_fit { 3 } else { 2 };

    let hints: Vec<Line> = keys.iter().map(|key| hint(key, words)).collect();
    let widths = hints.iter().map(|hint| u16::try_from(hint.width()).unwrap_or(u16::MAX));
    let places = Layout::horizontal(widths).spacing(gap).flex(Flex::Center).split(area);
    let mut targets = Vec::new();
    for (index, key) in keys.iter().enumerate() {
        hints[index].clone().render(places[index], buffer);
        if let Some(action) = key.action {
            targets.push((places[index], action));
        }
    }
    targets
}

/// The clock runs on meanwhile, so it still tells whose move it is.
fn too_small(status: &StatusText, buffer: &mut Buffer) {
    let Rect { width, height, .. } = buffer.area;
    let least = SMALLEST;
    let lines = vec![
        Line::from("The terminal is too small".bold()),
        Line::from(format!("It is {width}×{height}; make it {}×{}.", least.width, least.height)),
        Line::styled("Or quit with Ctrl-C and use --plain.", FAINT),
        Line::default(),
        Line::styled(&status.headline, theme::tone(status.tone).bold()),
    ];
    let above = height.saturating_sub(7) / 2;
    let area = Rect { y: above, height: height - above, ..buffer.area };
    Paragraph::new(lines).centered().wrap(Wrap { trim: true }).render(area, buffer);
}
