//! Taking the terminal over, and giving it back however the program ends.

use std::io::{self, Stdout};
use std::mem::ManuallyDrop;
use std::ops::RangeInclusive;
use std::panic;
use std::time::Instant;

use crossterm::event::{DisableMouseCapture, EnableMouseCapture, Event};
use crossterm::style::Colored;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::{Rect, Size};
use ratatui::{TerminalOptions, Viewport};
use tokio::sync::mpsc;

use super::draw;
use super::events::read_events;
use super::input::{Action, ClickTarget, Input};
use super::scene::{Body, Scene};
use crate::system::TerminalChange;
use crate::system::terminal::{Changes, mark_pastes, size};

const USUAL_SIZE: Size = Size::new(80, 24);

/// No screen has more columns or rows, and each cell takes memory.
const LENGTHS: RangeInclusive<u16> = 1..=2000;

/// The full screen, from its making until it is dropped.
pub struct Terminal {
    /// Its own `Drop` only shows the cursor, and panics if the terminal has closed.
    canvas: ManuallyDrop<ratatui::Terminal<CrosstermBackend<Stdout>>>,
    events: mpsc::Receiver<Event>,
    changes: Changes,
    input: Input,
    shown: Option<Scene>,
    targets: Vec<ClickTarget>,
    has_mouse: bool,
}

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        // Before the panic's message, which would vanish with the alternate screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));

        let options = TerminalOptions { viewport: Viewport::Fixed(drawn_area()) };
        let canvas = ratatui::Terminal::with_options(CrosstermBackend::new(io::stdout()), options)?;
        let entered = Self {
            canvas: ManuallyDrop::new(canvas),
            events: read_events(),
            changes: Changes::listen()?,
            input: Input::default(),
            shown: None,
            targets: Vec::new(),
            has_mouse: false,
        };
        take_over()?;
        Ok(entered)
    }

    /// Draws `scene`, unless it is on the screen already.
    pub fn show(&mut self, scene: Scene) -> io::Result<()> {
        if self.shown.as_ref() == Some(&scene) {
            return Ok(());
        }
        // Away from the board, the mouse is for selecting a link or a command to pass on.
        self.capture_mouse(matches!(scene.body, Body::Game(_)))?;
        self.canvas.draw(|frame| {
            self.targets = draw::scene(&scene, frame.buffer_mut());
            // Left to itself, crossterm drops bold and reverse along with each colour.
            if Colored::ansi_color_disabled() {
                draw::remove_colour(frame.buffer_mut());
            }
        })?;
        self.shown = Some(scene);
        Ok(())
    }

    /// The person's next action. A call that is dropped loses nothing.
    pub async fn action(&mut self) -> io::Result<Action> {
        loop {
            tokio::select! {
                event = self.events.recv() => {
                    let event = event.ok_or_else(|| io::Error::other("the terminal has closed"))?;
                    if let Some(action) = self.input.read(&event, &self.targets, Instant::now()) {
                        return Ok(action);
                    }
                }
                change = self.changes.next() => {
                    if let TerminalChange::Continued = change {
                        restore();
                        self.has_mouse = false;
                        take_over()?;
                    }
                    self.redraw()?;
                }
            }
        }
    }

    fn redraw(&mut self) -> io::Result<()> {
        self.canvas.resize(drawn_area())?;
        execute!(io::stdout(), Clear(ClearType::All))?;
        match self.shown.take() {
            Some(scene) => self.show(scene),
            None => Ok(()),
        }
    }

    fn capture_mouse(&mut self, wanted: bool) -> io::Result<()> {
        if self.has_mouse == wanted {
            return Ok(());
        }
        self.has_mouse = wanted;
        if wanted {
            execute!(io::stdout(), EnableMouseCapture)
        } else {
            execute!(io::stdout(), DisableMouseCapture)
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All))?;
    mark_pastes(true)
}

fn drawn_area() -> Rect {
    reported_size().unwrap_or(USUAL_SIZE).into()
}

/// A serial line or a container's terminal may report none, or one that cannot be true.
pub fn reported_size() -> Option<Size> {
    let (columns, rows) = size().ok()?;
    (LENGTHS.contains(&columns) && LENGTHS.contains(&rows)).then(|| Size::new(columns, rows))
}

/// Does nothing the second time, when leaving the alternate screen would move the cursor back.
fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        // Each is tried whatever became of the last: the mouse may never have been captured.
        let _ = mark_pastes(false);
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(unix)]
#[cfg(test)]
mod tests {
    use std::env;
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// Nothing that a user does makes the client panic, so this test runs itself on a terminal.
    #[tokio::test]
    async fn a_panic_is_reported_on_a_restored_terminal() {
        const INSIDE: &str = "TTT_TEST_PANICS";
        if env::var_os(INSIDE).is_some() {
            let mut terminal = Terminal::enter().unwrap();
            terminal.capture_mouse(true).unwrap();
            terminal.canvas.hide_cursor().unwrap();
            panic!("on purpose");
        }

        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = pty.master.get_termios();
        let mut command = CommandBuilder::new(env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_is_reported_on_a_restored_terminal"]);
        command.env(INSIDE, "1");
        command.env_remove("RUST_BACKTRACE");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        pty.master.try_clone_reader().unwrap().read_to_end(&mut output).unwrap();
        assert!(!child.wait().unwrap().success());

        let mut parser = vt100::Parser::default();
        parser.process(&output);
        let screen = parser.screen();
        assert!(screen.contents().contains("on purpose"), "{}", screen.contents());
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(pty.master.get_termios(), modes);
    }
}
