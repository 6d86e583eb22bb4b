//! People who play, watch and host Ultimate.

use serde_json::json;

use crate::mock_server::MockServer;
#[cfg(unix)]
use crate::pty::{Terminal, command};
use crate::server::TestServer;
use crate::support::{Client, Home};

const AGAINST_FIRST: &str = "--human --variant ultimate --vs first --as x";

/// With these, X beats the level `first` along the top.
const WINNING_MOVES: &str = "f9\nb8\nc8\na8\ni7\ng7\nf7\nf8\nh7\n";

#[test]
#[cfg(unix)]
fn a_whole_game_by_name_arrows_and_mouse_with_a_review_and_a_rematch() {
    let (server, home) = (TestServer::start(""), Home::new());
    let mut ada = Terminal::run(command(&server, &home, AGAINST_FIRST));
    ada.shows(&["Play in any open board.", "Win three small boards"]);
    ada.types("f9").shows(&["F9 sends O to the top right"]).types("\r");
    ada.shows(&["Your move", "F9 G9"]).types("e5\r").shows(&["wrong board", "A7 to C9"]);
    ada.types("\x1b[D").shows(&["A8 sends O"]).types("\x1b[C\r");
    ada.shows(&["Your move", "B8 D6"]).clicks(14, 5);
    for (after, square) in [("G6", "a8"), ("A6", "i7"), ("G3", "g7"), ("A3", "f7"), ("H3", "f8")] {
        ada.shows(&["Your move", &format!(" {after}")]).types(&format!("{square}\r"));
    }
    ada.shows(&["Your move", "F8 H6"]).types("h7\r").shows(&["You win!", "three in a row"]);
    ada.types("v").shows(&["Move 1 of 17", "X plays F9."]);
    ada.types("r").shows(&["game 2", "Your move", "A9", "score 1"]);
    ada.types("u").shows(&["Give up this game?"]).types("y").shows(&["You lose"]).types("q");
    ada.is_restored(0).shows(&["9 |(X) .  . |", "X wins: O resigned."]);
}

#[test]
fn a_game_in_line_mode_is_listed_rated_and_replayed_apart_from_the_classic_ones() {
    let (server, home) = (TestServer::start(""), Home::new());
    let mistyped = WINNING_MOVES.replacen("b8", "j1\ne5\nb8", 1);
    let ada = server.client(&home, AGAINST_FIRST).types(&mistyped);
    ada.finish().with_status(0).complained("Win three small boards in a row").said(&[
        "Your move (X) in any open board:",
        "O played G9.",
        "9 | *  *  * | .  .  X |(O) .  . |",
        "Your move (X) in the top left board, A7 to C9:",
        "use a column A to I",
        "E5 is in the wrong board; choose an empty square in the top left board",
        "X has: top left, top middle, top right.",
        "X wins with three in a row.",
    ]);

    let run = |args| server.client(&home, args).finish().with_status(0);
    run("history --variant ultimate").said(&["ada", "house-first", "X wins"]);
    run("history ada --variant ultimate --format csv").said(&["1,ada,house-first,F9 G9 B8 "]);
    let listed = run("history --variant ultimate --format json").json_lines();
    assert_eq!(listed[0][0]["variant"], "ultimate");
    run("leaderboard --variant ultimate").said(&["ada", "1662?"]);
    run("history").complained("no such games");
    run("leaderboard").complained("Nobody has played");
    let replay = run("watch 1").said(&["1. X plays F9.", "17. X plays H7.", "[X]", "X wins"]);
    assert!(!replay.stdout.contains("blunder"));
}

#[test]
#[cfg(unix)]
fn a_spectator_is_shown_the_newest_game_of_the_variant() {
    let (server, home) = (TestServer::start(""), Home::new());
    let mut bob = server.peer(json!({"name": "bob", "kind": "human", "variants": ["ultimate"]}));
    for variant in ["ultimate", "classic"] {
        bob.send(&json!({"type": "seek", "variant": variant, "house": "first", "me": 1}));
        bob.next("invitation");
    }
    let mut fan = Terminal::run(command(&server, &home, "watch --variant ultimate"));
    fan.shows(&["watching game 1", "X plays in any open board."]);
    bob.send(&json!({"type": "move", "game": 1, "square": "F9"}));
    fan.shows(&["F9 G9", "X plays in the top left"]).types("q").is_restored(0);
}

#[test]
#[cfg(unix)]
fn an_entrant_needs_no_flag_and_is_told_the_game() {
    let (server, home) = (TestServer::start(""), Home::new());
    let mut host = server.client(&home, "host --variant ultimate --entrants 2 --pause 0s");
    let opening = host.says("is open, to play Ultimate tic-tac-toe.");
    let join = format!("--human --join {}", opening.rsplit(' ').next().unwrap());
    let mut ada = Terminal::run(command(&server, &home, &join));
    ada.shows(&["You have joined as ada, to play Ultimate"]);
    let bob = server.client(&home, &format!("{join} --name bob")).types("resign\nresign\n");
    ada.shows(&["Your move", "any open board"]).types("g7\r");
    bob.exit().with_status(0).said(&[
        "to play Ultimate",
        "X played G7.",
        "The tournament is over.",
    ]);
    ada.is_restored(0).shows(&["ada is the champion"]);
}

#[test]
fn a_person_plays_without_a_server() {
    let home = Home::new();
    let ada = home.spawn("match human first --variant ultimate").types(WINNING_MOVES);
    ada.finish().with_status(0).said(&["X to move in the top left board, A7 to C9:", "X wins"]);
}

#[test]
fn a_bot_takes_over_its_names_rematches_of_its_own_game_alone() {
    for (variant, answer) in [("ultimate", "opponent"), ("classic", "start")] {
        let (server, home) = (TestServer::start(""), Home::new());
        let token = "the token of robo";
        let mut bob = server.peer(json!({
            "name": "bob", "kind": "human", "token": "b".repeat(16), "variants": ["ultimate"],
        }));
        let address = server.address.to_string();
        let mut classic_bot =
            home.command(["--bot", "--stay", "--name", "robo", "--server", &address]);
        classic_bot.env("TTT_TOKEN", token);

        let mut earlier =
            server.peer(json!({"name": "robo", "token": token, "variants": ["ultimate"]}));
        for peer in [&mut earlier, &mut bob] {
            peer.send(&json!({"type": "seek", "variant": variant, "room": "lab"}));
        }
        let game = bob.next("start")["game"].clone();
        bob.send(&json!({"type": "resign", "game": game}));
        bob.next("game_over");
        drop(earlier);
        assert_eq!(bob.next("opponent")["status"], "left");

        // Once it has played a stranger, the bot is known to be there.
        let _bot = Client::spawn(&mut classic_bot);
        let mut stranger = server.peer(json!({}));
        stranger.send(&json!({"type": "seek"}));
        let strangers_game = stranger.next("start")["game"].clone();
        stranger.send(&json!({"type": "resign", "game": strangers_game}));

        bob.send(&json!({"type": "rematch", "game": game, "wait": true}));
        let heard = bob.next(answer);
        assert!(heard["status"] == "left" || heard["opponent"]["name"] == "robo", "{heard}");
    }
}

#[test]
fn a_level_of_the_other_game_is_refused_with_both_remedies() {
    let home = Home::new();
    for (args, remedies) in [
        ("--human --vs easy", "perfect or cunning, or give --variant ultimate"),
        ("--human --vs house-hard", "perfect or cunning, or give --variant ultimate"),
        ("--human --vs perfect --variant ultimate", "medium or hard, or give --variant classic"),
    ] {
        home.run(args).with_status(2).complained(remedies);
    }
}

#[test]
fn an_older_server_is_too_old_for_it() {
    let home = Home::new();
    for command in ["--human", "--bot random", "history", "leaderboard", "watch", "host"] {
        let server = MockServer::start();
        let client = server.client(&home, &format!("{command} --variant ultimate"));
        let _connection = server.greet(json!({"features": ["tournaments"]}));
        client.exit().with_status(1).complained("too old for --variant ultimate");
    }
}
