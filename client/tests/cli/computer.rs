//! What the grading computer lacks or does counts against no player.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::grading::columns;
use crate::languages::home_with;
#[cfg(unix)]
use crate::programs::program;
use crate::support::{Client, Finished, Home};

/// Runs a client under `ulimit` with the arguments `limit`.
fn limited(home: &Home, limit: &str, args: &str) -> Finished {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!(r#"ulimit {limit}; exec "$0" {args} --format json"#)]);
    Client::spawn(shell.arg(env!("CARGO_BIN_EXE_ttt-client")).current_dir(home.path())).finish()
}

/// A class of 30 programs, which note each start.
#[cfg(unix)]
fn class() -> Home {
    let home = Home::new();
    for number in 0..30 {
        program(&home, &format!("class/{number}"), "echo >> starts", "echo $move");
    }
    home
}

#[test]
#[cfg(unix)]
fn a_missing_or_broken_interpreter_is_named_and_nobody_is_graded() {
    let home = home_with(&[("a.rkt", "1"), ("a.py", "1"), ("a.js", "1")]);
    program(&home, "broken/python3", "echo no such version >&2; exit 1", "");
    for (player, path, cause) in [
        ("a.rkt", "/none", "racket-lang.org"),
        ("a.py", "/none", "cannot run python3"),
        ("a.js", "/none", "cannot run node"),
        (
            "a.py:play",
            "broken",
            "python3 does not start on this computer, after printing \"no such",
        ),
    ] {
        for command in ["check", "tournament"] {
            let mut client = home.command([command, player, "perfect", "--out", "out"]);
            let run = Client::spawn(client.env("PATH", path).env_remove("TTT_RACKET")).finish();
            assert_eq!(run.with_status(1).complained(cause).stdout, "");
            assert!(!home.path().join("out").exists());
        }
    }
}

#[test]
#[cfg(unix)]
fn a_play_off_starts_each_player_once() {
    let home = class();
    home.run("tournament class").with_status(0);
    assert_eq!(fs::read(home.path().join("starts")).unwrap().len(), 30);
}

#[test]
#[cfg(unix)]
fn with_few_open_files_all_still_play() {
    let home = class();
    let run = limited(&home, "-n 64", "tournament class --jobs 30").with_status(0);
    let results = run.json_lines().remove(0);
    assert_eq!(results["games"].as_array().unwrap().len(), 30 * 29);
    assert!(results["standings"].as_array().unwrap().iter().all(|row| row["wins"] == 29));

    let run = limited(&home, "-n 64", "check class --jobs 30 --budget 1ns");
    assert_eq!(columns(&run, &["error"]), json!(vec![[()]; 30]));
}

#[test]
#[cfg(unix)]
fn with_too_few_the_run_fails_and_says_why() {
    let home = class();
    let run = limited(&home, "-n 14", "tournament class").with_status(1).complained("ulimit");
    let results = run.json_lines().remove(0);
    assert_eq!([&results["excluded"], &results["partial"]], [&json!([]), &json!(true)]);

    let run = limited(&home, "-n 14", "check class").with_status(1).complained("ulimit");
    assert_eq!(run.stdout, "");
}

#[test]
#[cfg(target_os = "linux")]
fn a_limit_that_players_inherit_is_pointed_out() {
    limited(&Home::new(), "-t 99", "check first").complained("99 s of processor time");
    limited(&Home::new(), "-v 4194304", "tournament first first").complained("4096 MiB of memory");
}

#[test]
#[cfg(unix)]
fn time_in_which_the_client_did_not_run_is_nobodys() {
    let home = Home::new();
    // It stops the client, which is its parent, for longer than a move or the whole budget.
    let pause_once = "[ -e paused ] || { : > paused; kill -s STOP $PPID; sleep 3; \
        kill -s CONT $PPID; sleep 0.1; }; echo $move";
    let bot = program(&home, "bot", "", pause_once);
    home.run(&format!("match {bot} first --move-time 2s")).said(&["X wins with three in a row"]);

    fs::remove_file(home.path().join("paused")).unwrap();
    let run = home.run(&format!("check {bot} --move-time 2s --budget 2s --format json"));
    let row = run.json_lines().remove(0)[0].take();
    assert!(row["timeouts"] == 0 && row["positions"].as_u64() > Some(1), "{row}");
}

#[test]
fn no_time_at_all_is_wrong_usage() {
    for args in [
        "check first --move-time 0s",
        "check first --budget 0ms",
        "tournament first first --move-time 0s",
        "match first first --move-time 0s",
        "analyse --ask first --move-time 0s",
    ] {
        Home::new().run(args).with_status(2).complained("such as 10s");
    }
}

#[test]
#[cfg(unix)]
fn settings_for_a_server_or_a_terminal_do_not_reach_a_local_game() {
    let home = Home::new();
    let bot = program(&home, "bot", r#"[ -z "$FORCE_COLOR" ] || exit"#, "echo $move");
    let mut command = home.command(["match", &bot, "first"]);
    command.envs([("TTT_SERVER", "http://?"), ("TTT_CA", ""), ("FORCE_COLOR", "1")]);
    Client::spawn(&mut command).finish().with_status(0).said(&["X wins"]);

    let run = Client::spawn(home.command(["history"]).env("TTT_SERVER", "http://?")).finish();
    run.with_status(2).complained("TTT_SERVER");
}
