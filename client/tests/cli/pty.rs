//! The client on a real pseudo-terminal, and what a person would see there.

use std::io::Write;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Instant;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};
use vt100::{MouseProtocolMode, Parser, Screen};

use crate::server::TestServer;
use crate::support::{Home, PATIENCE};

/// An 80×24 terminal. Dropping it kills its client.
pub struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: Parser,
    child: Box<dyn Child + Send + Sync>,
    /// Such as echo and line editing, from before the client started.
    modes: String,
}

/// The client of `server` in `home`. `args` are split as a shell would.
pub fn command(server: &TestServer, home: &Home, args: &str) -> CommandBuilder {
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_ttt-client"));
    command.args(shell_words::split(&format!("{args} --server {}", server.address)).unwrap());
    command.env_clear();
    command.env("HOME", home.path());
    command.env("USER", "ada");
    command.env("TERM", "xterm-256color");
    command
}

impl Terminal {
    pub fn run(command: CommandBuilder) -> Self {
        Self::reporting(PtySize::default(), command)
    }

    /// It tells the client of `size`, whatever it shows.
    pub fn reporting(size: PtySize, command: CommandBuilder) -> Self {
        let pty = native_pty_system().openpty(size).unwrap();
        let modes = format!("{:?}", pty.master.get_termios().unwrap());
        let child = pty.slave.spawn_command(command).unwrap();
        let mut reader = pty.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes)
                && sender.send(bytes[..count].to_vec()).is_ok()
            {}
        });
        let keyboard = pty.master.take_writer().unwrap();
        Self { master: pty.master, keyboard, output, parser: Parser::default(), child, modes }
    }

    pub fn screen(&self) -> &Screen {
        self.parser.screen()
    }

    pub fn types(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Presses and releases the left button. The top left is column 1, row 1.
    pub fn clicks(&mut self, column: u16, row: u16) -> &mut Self {
        assert_ne!(self.screen().mouse_protocol_mode(), MouseProtocolMode::None);
        self.types(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"))
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    /// Wipes the screen, as another program may.
    pub fn clear(&mut self) -> &mut Self {
        self.parser.process(b"\x1b[2J");
        self
    }

    pub fn signal(&self, signal: Signal) {
        let pid = self.child.process_id().unwrap().try_into().unwrap();
        kill_process(Pid::from_raw(pid).unwrap(), signal).unwrap();
    }

    /// Waits until all of `texts` are on the screen at once.
    #[track_caller]
    pub fn shows(&mut self, texts: &[&str]) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !texts.iter().all(|text| self.screen().contents().contains(text)) {
            assert!(
                self.read(deadline),
                "it ended without {texts:?}:\n{}",
                self.screen().contents()
            );
        }
        self
    }

    /// Waits for the client to exit with `status`, leaving the terminal as it found it.
    #[track_caller]
    pub fn is_restored(&mut self, status: u32) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while self.read(deadline) {}
        assert_eq!(self.child.wait().unwrap().exit_code(), status, "{}", self.screen().contents());
        assert!(!self.screen().alternate_screen() && !self.screen().hide_cursor());
        assert_eq!(self.screen().mouse_protocol_mode(), MouseProtocolMode::None);
        assert!(!self.screen().bracketed_paste());
        assert_eq!(format!("{:?}", self.master.get_termios().unwrap()), self.modes);
        self
    }

    /// Whether there was more output.
    #[track_caller]
    fn read(&mut self, deadline: Instant) -> bool {
        let bytes = self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        assert_ne!(
            bytes,
            Err(RecvTimeoutError::Timeout),
            "it hangs at:\n{}",
            self.screen().contents()
        );
        bytes.map(|bytes| self.parser.process(&bytes)).is_ok()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal(Signal::KILL);
            self.child.wait().unwrap();
        }
    }
}
