//! A home folder for each test, and clients that run in it. Every wait is bounded.

use std::ffi::OsStr;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;

/// Far longer than anything takes, so that only a hang meets it.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// What a client keeps of the test's own environment. All but the first two are for Windows.
const INHERITED: [&str; 6] = ["PATH", "TTT_RACKET", "PATHEXT", "ProgramFiles", "SystemRoot", "TMP"];

/// What starts Python.
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// The home and working folder of the user `ada`.
pub struct Home(TempDir);

/// A running client. Dropping it kills it.
pub struct Client {
    child: Child,
    lines: Receiver<String>,
    stdout: String,
    stderr: Option<JoinHandle<String>>,
}

/// What a client left behind.
#[derive(Debug)]
pub struct Finished {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Writes a file that is not to be run by itself.
    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn command(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ttt-client"));
        command.args(args).current_dir(self.path()).env_clear();
        command.envs(INHERITED.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command.env("HOME", self.path()).env("USER", "ada");
        command.env("APPDATA", self.path().join("AppData")).env("USERNAME", "ada");
        command
    }

    /// Starts a client. `args` are split as a shell would.
    pub fn spawn(&self, args: &str) -> Client {
        Client::spawn(&mut self.command(shell_words::split(args).unwrap()))
    }

    /// Runs a client to its end, with no input.
    pub fn run(&self, args: &str) -> Finished {
        self.spawn(args).finish()
    }
}

impl Client {
    pub fn spawn(command: &mut Command) -> Self {
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let stdout = child.stdout.take().unwrap();
        let mut stderr = child.stderr.take().unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(stdout).lines().try_for_each(|l| sender.send(l.unwrap()))
        });
        let stderr = thread::spawn(move || {
            let mut text = String::new();
            stderr.read_to_string(&mut text).unwrap();
            text
        });
        Self { child, lines, stdout: String::new(), stderr: Some(stderr) }
    }

    pub fn types(mut self, text: &str) -> Self {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
        self
    }

    /// Reads stdout up to a line that holds `text`, and returns that line.
    #[track_caller]
    pub fn says(&mut self, text: &str) -> String {
        while let Some(line) = self.next_line() {
            if line.contains(text) {
                return line;
            }
        }
        panic!("it ended without saying {text:?}:\n{}", self.stdout);
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Ends the input, and waits for the client to exit.
    #[track_caller]
    pub fn finish(mut self) -> Finished {
        drop(self.child.stdin.take());
        self.exit()
    }

    /// Waits for the client to exit by itself, with its input still open.
    #[track_caller]
    pub fn exit(mut self) -> Finished {
        while self.next_line().is_some() {}
        let status = self.child.wait().unwrap().code();
        let stderr = self.stderr.take().unwrap().join().unwrap();
        assert!(!stderr.contains("panicked"), "{stderr}");
        Finished { status, stdout: std::mem::take(&mut self.stdout), stderr }
    }

    #[track_caller]
    fn next_line(&mut self) -> Option<String> {
        match self.lines.recv_timeout(PATIENCE) {
            Ok(line) => {
                self.stdout.extend([&line, "\n"]);
                Some(line)
            }
            Err(RecvTimeoutError::Disconnected) => None,
            Err(RecvTimeoutError::Timeout) => panic!("it hangs after:\n{}", self.stdout),
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // It may have exited already.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Finished {
    #[track_caller]
    pub fn with_status(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that stdout holds each of `texts`, in this order.
    #[track_caller]
    pub fn said(self, texts: &[&str]) -> Self {
        texts.iter().fold(self.stdout.as_str(), |rest, text| match rest.split_once(text) {
            Some((_, rest)) => rest,
            None => panic!("{text:?} is missing or out of order in:\n{}", self.stdout),
        });
        self
    }

    #[track_caller]
    pub fn complained(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "{text:?} is not in:\n{}", self.stderr);
        self
    }

    /// Asserts that it printed this many games as JSON, and that none was forfeited.
    #[track_caller]
    pub fn played_out(self, games: usize) -> Vec<Value> {
        let printed = self.json_lines();
        let on_the_board = ["three_in_a_row", "more_boards", "board_full"];
        let is_played_out = |game: &Value| on_the_board.iter().any(|it| game["reason"] == *it);
        assert!(printed.len() == games && printed.iter().all(is_played_out), "{self:#?}");
        printed
    }

    #[track_caller]
    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// The names of an object's fields, in alphabetical order.
pub fn keys(object: &Value) -> String {
    let mut keys: Vec<&str> = object.as_object().unwrap().keys().map(String::as_str).collect();
    keys.sort_unstable();
    keys.join(" ")
}
