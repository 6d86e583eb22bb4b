//! Levels, programs and functions in Ultimate.

use serde_json::{Value, json};

use crate::server::TestServer;
use crate::support::{Finished, Home, keys};

/// Notes each invitation, and plays the first legal square.
const PROGRAM: &str = "
import json, sys
with open('asked', 'w') as asked:
    for line in sys.stdin:
        asked.write(line)
        print(json.loads(line)['legal'][0])
";

fn play(home: &Home, args: &str) -> Finished {
    home.run(&format!("match {args} --variant ultimate --json"))
}

fn moves_of_first_against_itself(home: &Home) -> Value {
    play(home, "first first").played_out(1)[0]["moves"].clone()
}

#[test]
fn a_search_repeats_with_its_seed() {
    let home = Home::new();
    let [one, again] = [0; 2].map(|_| play(&home, "easy random --seed 1").played_out(1));
    assert_eq!((&one, &one[0]["variant"]), (&again, &json!("ultimate")));
}

#[test]
fn a_search_keeps_to_a_short_clock() {
    play(&Home::new(), "hard hard --move-time 2ms").played_out(1);
}

#[test]
fn a_person_is_told_the_rules_and_where_to_play() {
    let game = Home::new().spawn("match human first --variant ultimate").types("E5\nA1\nresign\n");
    let run = game.finish().with_status(0).complained("small boards");
    run.said(&["top left board", "wrong board", "O wins"]);
}

#[test]
#[ignore = "needs python3"]
fn a_program_gets_a_warm_up_and_then_the_wires_invitations() {
    let home = Home::new();
    home.write("bot.py", PROGRAM);
    let games = play(&home, "first bot.py").played_out(1);
    assert_eq!(games[0]["moves"], moves_of_first_against_itself(&home));

    let asked: Vec<Value> = home.read("asked").lines().map(|it| it.parse().unwrap()).collect();
    assert_eq!(asked[0]["legal"].as_array().unwrap().len(), 1);
    assert_eq!([&asked[1]["variant"], &asked[1]["moves"]], [&json!("ultimate"), &json!(["A9"])]);
}

#[test]
#[cfg(unix)]
fn a_square_in_the_wrong_board_is_told_which_is_due() {
    play(&Home::new(), "first 'cmd:while read -r line; do echo 4 4; done'")
        .complained("4 4, but E5 is in the wrong board; choose an empty square in the top left");
}

#[test]
#[ignore = "needs python3"]
fn a_python_function_is_found_and_given_the_legal_squares() {
    let home = Home::new();
    home.write(
        "mine.py",
        "def is_empty(board, row, col): return board[row][col] == 0\n\
         def think(b, mark, free):\n\
         \x20   assert len(b) == 9 and mark == 2 and all(is_empty(b, *it) for it in free)\n\
         \x20   return free[0]\n",
    );
    let games = play(&home, "first mine.py").played_out(1);
    assert_eq!(games[0]["moves"], moves_of_first_against_itself(&home));
}

#[test]
#[ignore = "needs python3"]
fn a_classic_python_function_is_told_what_ultimate_asks_for() {
    let home = Home::new();
    home.write(
        "old.py",
        "def at(b, r, c): return b[r][c]\ndef play(board, me): return at(board, 0, 0)",
    );
    for player in ["old.py", "old.py:play"] {
        play(&home, &format!("{player} first")).with_status(1).complained("play(board, me, legal)");
    }
}

#[test]
#[ignore = "needs racket"]
fn scheme_functions_play_off_and_a_classic_one_is_left_out() {
    let home = Home::new();
    home.write("mine.rkt", "#lang racket\n(define (choose board me legal) (first legal))");
    home.write("old.rkt", "#lang racket\n(define (old-player board me) '(0 0))");
    let args = "mine.rkt old.rkt first --variant ultimate --format json --out playoff";
    let results = home.run(&format!("tournament {args}")).with_status(0).json_lines().remove(0);

    assert_eq!(keys(&results), "excluded games partial standings");
    assert_eq!(keys(&results["games"][0]), "moves o reason variant winner x");
    assert_eq!(results["games"][0]["variant"], "ultimate");
    assert_eq!(results["games"][0]["moves"], moves_of_first_against_itself(&home));
    assert!(results["excluded"][0]["error"].as_str().unwrap().contains("board, me and legal"));
    assert!(home.read("playoff/index.html").contains(r#""variant":"ultimate""#));
}

#[test]
fn a_bot_plays_the_house() {
    let args = "--bot easy --variant ultimate --vs random --json";
    let games = TestServer::start("").client(&Home::new(), args).finish().played_out(1);
    assert_eq!(games[0]["variant"], "ultimate");
}

#[test]
#[ignore = "needs python3"]
fn an_entrant_takes_its_variant_from_the_tournament() {
    let (server, home) = (TestServer::start(""), Home::new());
    home.write("mine.py", "def play(board, me, legal): return legal[-1]");
    let mut host =
        server.client(&home, "host --variant ultimate --system round-robin --entrants 2");
    let code = host.says("The code is").rsplit(' ').next().unwrap().to_owned();
    let join = |args| server.client(&home, &format!("--bot {args} --join {code} --json"));

    join("perfect").exit().with_status(2).complained("easy, medium or hard");
    join("first --variant classic").exit().with_status(2).complained("leave --variant out");
    for bot in [join("mine.py"), join("random")] {
        assert_eq!(bot.exit().with_status(0).played_out(2)[0]["variant"], "ultimate");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_single_game_shows_what_a_bot_prints_and_a_missing_flag_is_named() {
    let home = Home::new();
    let program = "import json, sys\nfor line in sys.stdin:\n    print('thinking')\n    \
                   print(json.loads(line)['legal'][0])\n";
    home.write("program.py", program);
    home.write(
        "function.py",
        "def play(board, me, legal):\n    print('thinking')\n    return legal[0]",
    );
    for file in ["program.py", "function.py"] {
        let command = format!("match {file} first");
        home.run(&command).with_status(1).complained("it needs --variant ultimate");
        home.run(&format!("{command} --variant ultimate")).with_status(0).complained("thinking");
    }
}
