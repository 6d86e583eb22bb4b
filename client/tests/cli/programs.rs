//! Programs that misbehave. They are shell scripts, so that these tests need nothing but Rust.

use std::fs::{self, File, Permissions};
use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::sync::mpsc;
use std::thread;

use serde_json::{Value, json};

use crate::support::{Home, PATIENCE};

/// Writes a program that does `on_move` for each invitation but the warm-up, and returns its PLAYER.
/// `$move` is the first empty square, and `$cells` the board.
pub fn program(home: &Home, name: &str, on_start: &str, on_move: &str) -> String {
    let path = home.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let script = format!(
        r#"#!/bin/sh
{on_start}
while read -r line; do
  cells=${{line#*'[['}}; before=${{cells%%0*}}
  move="$((${{#before}} / 8)) $((${{#before}} % 8 / 2))"
  case $line in *'"game":0,'*) echo "$move"; continue; esac
  {on_move}
done
"#
    );
    // Written by a child: while any fork of this process holds it open, it could not be run.
    let mut writer = Command::new("sh");
    writer.args(["-c", r#"printf %s "$1" > "$0""#]).arg(&path).arg(script);
    assert!(writer.status().unwrap().success());
    fs::set_permissions(path, Permissions::from_mode(0o755)).unwrap();
    shell_words::quote(name).into_owned()
}

/// A named pipe. It tells when a program has begun to think, and then when all of it has ended.
pub struct Tripwire(mpsc::Receiver<()>);

impl Tripwire {
    /// Starts a grandchild that holds the pipe, and waits for it.
    pub const THINK: &str = "(echo; exec sleep 300) > thinking & wait";

    pub fn new(home: &Home) -> Self {
        let path = home.path().join("thinking");
        assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
        let (sender, events) = mpsc::channel();
        thread::spawn(move || {
            let mut pipe = BufReader::new(File::open(path).unwrap());
            pipe.read_line(&mut String::new()).unwrap();
            sender.send(()).unwrap();
            pipe.read_to_end(&mut Vec::new()).unwrap();
            sender.send(())
        });
        Self(events)
    }

    #[track_caller]
    pub fn wait(&self) {
        self.0.recv_timeout(PATIENCE).unwrap();
    }
}

fn answer(on_move: &str) -> Value {
    let home = Home::new();
    let bot = program(&home, "bot", "", on_move);
    let run = home.run(&format!("analyse A3 --ask {bot} --json")).with_status(0);
    run.json_lines()[0]["answer"].take()
}

#[test]
fn a_move_may_end_in_crlf() {
    assert_eq!(answer(r"printf 'B2\r\n'")["square"], "B2");
}

#[test]
fn other_lines_are_debug_output() {
    let answer = answer("echo thinking; echo hard >&2; echo B2");
    assert_eq!(answer["square"], "B2");
    let output = answer["output"].as_str().unwrap();
    assert!(output.contains("thinking\n") && output.contains("hard\n"), "{output}");
}

#[test]
fn after_a_flood_the_move_counts_and_the_log_is_capped() {
    let answer = answer("yes | head -c 1000000 >&2; yes | head -c 100000; echo B2");
    assert_eq!(answer["square"], "B2");
    assert!(answer["output"].as_str().unwrap().len() < 2000);
}

#[test]
fn the_hint_at_a_time_out_fits_what_was_printed() {
    for (on_move, ending) in [
        ("printf B2", "after printing \"B2\"; an answer must end with a newline\n"),
        (
            "echo Board? B2",
            "\"Board? B2\"; an answer is a line of its own, such as C3 or [0,2], with",
        ),
        ("echo thinking >&2", "within 1s, after printing \"thinking\"\n"),
    ] {
        let home = Home::new();
        let bot = program(&home, "bot", "", on_move);
        let run = home.run(&format!("match {bot} first --move-time 1s")).with_status(0);
        run.said(&["O wins: X ran out of time"]).complained(ending);
    }
}

#[test]
fn a_program_that_never_answers_is_told_to_flush() {
    Home::new().run("match 'cmd:sleep 300' first").with_status(1).complained("flush");
}

#[test]
fn starting_costs_no_move_time() {
    let home = Home::new();
    let bot = program(&home, "bot", "sleep 3", "echo $move");
    home.run(&format!("match {bot} first --move-time 2s")).said(&["X wins with three in a row"]);
}

#[test]
fn a_late_answer_loses_and_is_never_taken_for_the_next() {
    let home = Home::new();
    let late_once = "[ -e was-late ] || { : > was-late; sleep 2.1; echo D4; }; echo $move";
    let bot = program(&home, "bot", "", late_once);
    let games =
        home.run(&format!("match {bot} first --games 2 --move-time 2s --json")).json_lines();
    assert_eq!([&games[0]["reason"], &games[1]["reason"]], ["timeout", "three_in_a_row"]);
}

#[test]
fn output_after_an_answer_is_no_answer_to_the_next_invitation() {
    for on_move in [r#"printf '%s\nD4\n' "$move""#, r#"printf '%s\n> ' "$move""#] {
        let home = Home::new();
        let bot = program(&home, "bot", "", on_move);
        home.run(&format!("match {bot} first")).said(&["X wins with three in a row"]);
    }
}

#[test]
fn a_fault_loses_the_game_at_once_and_the_next_game_is_played() {
    let faults = [
        ("echo '[9, 9]'", "illegal_move", "[9, 9], which is not a square"),
        ("echo A3", "illegal_move", "A3, which is taken"),
        ("echo oops >&2; exit 3", "crashed", "exit status: 3, after printing \"oops\""),
        ("sleep 300 & kill -9 $$", "crashed", "SIGKILL"),
    ];
    for (on_move, reason, explanation) in faults {
        let home = Home::new();
        let bot = program(&home, "bot", "", on_move);
        let run = home.run(&format!("match first {bot} --games 2 --json")).with_status(0);
        let game =
            json!({"x": "first", "o": "bot", "moves": ["A3"], "winner": 1, "reason": reason});
        assert_eq!(run.complained(explanation).json_lines(), [game.clone(), game]);
    }
}

#[test]
fn a_program_that_ends_with_one_game_plays_the_next() {
    for delay in ["0", "0.2"] {
        let home = Home::new();
        let end_after_winning =
            format!(r#"echo $move; [ "$move" != "2 0" ] || exec sleep {delay}"#);
        let bot = program(&home, "bot", "", &end_after_winning);
        home.run(&format!("match {bot} first --games 5")).said(&["bot won 5"]);
    }
}

#[test]
fn a_program_that_does_not_load_says_why() {
    let home = Home::new();
    fs::write(home.path().join("bot"), "#!/bin/sh\n").unwrap();
    home.run("match bot first").with_status(1).complained("chmod +x");
    home.run("match 'cmd:echo no licence; exit 7' first").with_status(1).complained("no licence");
}

#[test]
fn a_first_line_that_an_editor_has_spoilt_is_named() {
    for (start, cause) in [
        ("#!/bin/sh\r", "CRLF"),
        ("#!/usr/bin/env sh\r", "CRLF"),
        ("\u{feff}#!/bin/false", "byte-order mark"),
    ] {
        let home = Home::new();
        program(&home, "bot", "", "");
        let mut writer = Command::new("sh");
        writer.args(["-c", r#"echo "$0" > bot"#, start]).current_dir(home.path());
        assert!(writer.status().unwrap().success());
        home.run("match bot first").with_status(1).complained("bot:1: ").complained(cause);
    }
}

#[test]
fn anything_else_is_wrong_usage() {
    for player in ["missing.py", "missing.rkt:play", "cmd:", "\"cmd:'\"", "."] {
        Home::new().run(&format!("match {player} first")).with_status(2);
    }
}
