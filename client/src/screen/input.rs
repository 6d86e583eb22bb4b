//! From keys and clicks to actions.

use std::time::{Duration, Instant};

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position, Rect};
use ttt_protocol::internal::{AnySquare, ByVariant};
use ttt_protocol::wire::Variant;

/// Longer than a double click, and than the pause before a held key repeats (660 ms under X11).
const REPEAT: Duration = Duration::from_millis(700);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// A character, in lower case.
    Type(char),
    Erase,
    Enter,
    Escape,
    Arrow(Direction),
    /// The mouse is over a square.
    Point(AnySquare),
    Click(AnySquare),
    /// Pasted text, and the square that it names in each game. Nothing else in it has any effect.
    Paste(ByVariant<Option<AnySquare>>),
    /// Ctrl-C.
    Interrupt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

/// A part of the screen, and what a click on it does.
pub type ClickTarget = (Rect, Action);

/// Takes a held Enter or a double click as one, so that the rest cannot act on what comes next.
#[derive(Default)]
pub struct Input {
    latest: Option<(Press, Instant)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Press {
    Enter,
    Click(Position),
}

impl Input {
    pub fn read(&mut self, event: &Event, targets: &[ClickTarget], now: Instant) -> Option<Action> {
        match event {
            Event::Key(key) if key.is_press() => match meaning(key)? {
                Action::Enter => self.unless_repeated(Press::Enter, Action::Enter, now),
                other => {
                    self.latest = None;
                    Some(other)
                }
            },
            Event::Paste(text) => {
                self.latest = None;
                let square = |variant| AnySquare::parse(variant, text.trim()).ok();
                let classic = square(Variant::Classic);
                Some(Action::Paste(ByVariant { classic, ultimate: square(Variant::Ultimate) }))
            }
            Event::Mouse(mouse) => self.read_mouse(*mouse, targets, now),
            _ => None,
        }
    }

    fn read_mouse(
        &mut self,
        mouse: MouseEvent,
        targets: &[ClickTarget],
        now: Instant,
    ) -> Option<Action> {
        let at = Position::new(mouse.column, mouse.row);
        let &(_, action) = targets.iter().find(|(area, _)| area.contains(at))?;
        match (mouse.kind, action) {
            (MouseEventKind::Moved, Action::Click(square)) => Some(Action::Point(square)),
            // Quick clicks on a review's arrows are separate steps, not a double click.
            (MouseEventKind::Down(MouseButton::Left), Action::Arrow(_)) => Some(action),
            (MouseEventKind::Down(MouseButton::Left), _) => {
                self.unless_repeated(Press::Click(at), action, now)
            }
            _ => None,
        }
    }

    /// Takes note of `press`, and returns its `action` unless it only repeats the one before.
    fn unless_repeated(&mut self, press: Press, action: Action, now: Instant) -> Option<Action> {
        let is_repeated =
            self.latest.is_some_and(|(before, at)| before == press && now - at < REPEAT);
        self.latest = Some((press, now));
        if is_repeated { None } else { Some(action) }
    }
}

fn meaning(key: &KeyEvent) -> Option<Action> {
    let control = key.modifiers.contains(KeyModifiers::CONTROL);
    Some(match (key.code, control) {
        (KeyCode::Char('c'), true) => Action::Interrupt,
        (KeyCode::Enter, _) => Action::Enter,
        (KeyCode::Backspace | KeyCode::Delete, _) => Action::Erase,
        (KeyCode::Char(c), false) => Action::Type(c.to_ascii_lowercase()),
        (KeyCode::Esc, _) => Action::Escape,
        (KeyCode::Left, _) => Action::Arrow(Direction::Left),
        (KeyCode::Right, _) => Action::Arrow(Direction::Right),
        (KeyCode::Up, _) => Action::Arrow(Direction::Up),
        (KeyCode::Down, _) => Action::Arrow(Direction::Down),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use ttt_protocol::Square;

    use super::*;

    /// How many of the events, each some milliseconds after the one before, become actions.
    fn actions(events: &[(u64, Event)]) -> usize {
        let targets = [(Rect::new(0, 0, 9, 9), Action::Click(Square::ALL[0].into()))];
        let mut input = Input::default();
        let mut now = Instant::now();
        let read = |(pause, event): &(u64, Event)| {
            now += Duration::from_millis(*pause);
            input.read(event, &targets, now)
        };
        events.iter().filter_map(read).count()
    }

    fn key(code: KeyCode) -> Event {
        Event::Key(code.into())
    }

    fn click(column: u16) -> Event {
        let kind = MouseEventKind::Down(MouseButton::Left);
        let modifiers = KeyModifiers::NONE;
        Event::Mouse(MouseEvent { kind, column, row: 0, modifiers })
    }

    #[test]
    fn enter_held_down_is_one_press() {
        let mut held = vec![(0, key(KeyCode::Enter)), (660, key(KeyCode::Enter))];
        held.resize(200, (30, key(KeyCode::Enter)));
        assert_eq!(actions(&held), 1);
        assert_eq!(actions(&[(0, key(KeyCode::Enter)), (900, key(KeyCode::Enter))]), 2);
        assert_eq!(actions(&[KeyCode::Enter, KeyCode::Up, KeyCode::Enter].map(|c| (0, key(c)))), 3);
    }

    #[test]
    fn a_double_click_is_one_click() {
        assert_eq!(actions(&[(0, click(1)), (200, click(1))]), 1);
        assert_eq!(actions(&[(0, click(1)), (200, click(8))]), 2);
        assert_eq!(actions(&[(0, click(9))]), 0);
    }
}
