//! `host`, `--join` and `standings`, on a real server.

#[cfg(unix)]
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::server::TestServer;
use crate::support::{Client, Home, keys};

/// Starts a host, and returns it with its code.
fn host(server: &TestServer, home: &Home, flags: &str) -> (Client, String) {
    let mut host = server.client(home, &format!("host {flags}"));
    let code = host.says("The code is").rsplit(' ').next().unwrap().to_owned();
    (host, code)
}

#[test]
fn bots_join_by_the_code_and_everyone_hears_the_ranks() {
    let (server, home) = (TestServer::start(""), Home::new());
    let (mut host, code) = host(&server, &home, "--system round-robin --title '=Lab 3'");
    let join =
        |player| server.client(&home, &format!("--bot {player} --join {}", code.to_lowercase()));
    let best = join("careful --json --name =best");
    host.says("=best (bot) has joined");
    let [worst, removed] = [join("first"), join("random")];
    host.says("  3. ");
    let host = host.types("remove ada-random\n");
    removed.exit().with_status(0).said(&["its host has removed the name"]);

    host.types("\n").exit().with_status(0).said(&["Final standings", "is the champion, with"]);
    let best = best.exit().with_status(0).complained("The tournament is over.");
    assert_eq!(best.json_lines().len(), 2);
    worst.exit().with_status(0).said(&["Game 1:", "Game 2:", "The tournament is over.", " of 2"]);

    let standings = |format| server.client(&home, &format!("standings {code} --format {format}"));
    let rows = standings("json").finish().json_lines().remove(0);
    assert_eq!([&rows[0]["rank"], &rows[1]["rank"]], [1, 2]);
    // The first row has a `tie_break` too, if the two happen to be level.
    assert_eq!(keys(&rows[1]), "draws kind losses name points present rank time_ms wins");
    let header = "rank,name,kind,points,wins,draws,losses,time_ms,present\n1,";
    standings("csv").finish().said(&[header, "'=best,bot,"]);
}

#[test]
#[cfg(unix)]
fn a_host_and_a_person_go_on_through_a_restart_and_through_quitting() {
    let (mut server, home) = (TestServer::start(""), Home::new());
    let (first_host, code) = host(&server, &home, "--pause 0s --clock 1h --name teacher");
    first_host.signal(Signal::INT);
    let again = format!("again: ttt-client host {code} --server {} --name teacher", server.address);
    first_host.exit().with_status(0).complained(&again);
    server.client(&home, &format!("host {code}")).exit().with_status(1).complained("teacher hosts");

    let mut host = server.client(&home, &format!("host {code} --entrants 2 --name teacher"));
    let mut ada = server.client(&home, &format!("--human --join {code}"));
    host.says("ada (human) has joined");
    let bot = server.client(&home, &format!("--bot first --join {code}"));
    ada.says("Your move");
    ada.types("B2\nquit\n").exit().with_status(0);

    server.stop();
    server.start_again();
    let ada = server.client(&home, &format!("--human --join {code}")).types("A1\nC3\nresign\n");
    let result = ["X wins with three in a row", "X wins: O resigned", "The tournament is over."];
    ada.exit().with_status(0).said(&result).said(&[" of 2, with 1 point"]);
    bot.exit().with_status(0);
    host.exit().with_status(0).said(&["is the champion, with 1 point, by "]);
}

#[test]
fn a_begin_that_is_typed_while_the_server_is_away_can_be_typed_again() {
    let (mut server, home) = (TestServer::start(""), Home::new());
    let mut host = server.client(&home, "host --json");
    let opened: Value = host.says("tournament").parse().unwrap();
    let code = opened["tournament"].as_str().unwrap();
    server.stop();
    let mut host = host.types("\n");
    server.start_again();

    let join = |name| server.client(&home, &format!("--bot --join {code} --name {name}"));
    let _ann = join("ann");
    host.says(r#""ann""#);
    let _bob = join("bob");
    host.says(r#""bob""#);
    host.types("\n").exit().with_status(0).said(&[r#""status":"finished""#]);
}

#[test]
fn whoever_cannot_join_is_told_why() {
    let (server, home) = (TestServer::start(""), Home::new());
    let refused =
        |args: &str, why| server.client(&home, args).exit().with_status(1).complained(why);
    for command in ["--bot --join", "--human --join", "standings", "host"] {
        refused(&format!("{command} cccccc"), "no tournament here has the code CCCCCC");
    }

    let (mut host, code) = host(&server, &home, "--entrants 2 --clock 1h");
    let mut slow = server.peer(json!({"name": "slow", "token": "the token of slow"}));
    slow.send(&json!({"type": "join", "tournament": code}));
    for player in ["--human", "--bot"] {
        let other_game = format!("{player} --join {code} --variant ultimate");
        server.client(&home, &other_game).exit().with_status(2).complained("variant classic");
    }
    let join = format!("--bot --join {code}");
    let first = server.client(&home, &join);
    host.says(&format!("Round 1 of 1 in {code}: 0 of 1 matches done"));
    host.says(" plays ");
    refused(&format!("{join} --name late"), "has begun without you");
    let second = server.client(&home, &join);
    first.exit().with_status(1).complained("give each its own --name");
    host.types("end\n").exit().with_status(0).said(&["It was ended in round 1 of 1."]);
    second.exit().with_status(0).said(&["Aborted", "The tournament is over."]);
}

#[test]
fn flags_that_do_not_go_together_are_refused() {
    let home = Home::new();
    for args in [
        "host --system knockout --rounds 3",
        "host --system round-robin --entrants 65",
        "host --pause 2m",
        "host K7QX3M --title again",
        "--bot --join K7QX3M --stay",
        "--human --join K7QX3M --room den",
        "--human --function play",
        "--human --confine",
    ] {
        home.run(args).with_status(2);
    }
}
