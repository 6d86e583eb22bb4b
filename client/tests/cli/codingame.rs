//! Bots that were written for CodinGame.

use serde_json::json;

#[cfg(unix)]
use crate::programs::Tripwire;
use crate::server::TestServer;
use crate::support::Home;

/// It has the habits of real ones: it never flushes, talks a lot, and fails in a second game.
const BOT: &str = "
import sys
mine = set()
while True:
    last = sys.stdin.readline().strip()
    assert not mine or last != '-1 -1'
    legal = [sys.stdin.readline().strip() for _ in range(int(sys.stdin.readline()))]
    assert not mine.intersection(legal) and last not in legal
    mine.add(legal[0])
    sys.stderr.write('thinking' * 10000)
    sys.stdout.write(legal[0] + ' gl hf\\n')
";

/// Plays the first legal square, in a shell's loop that ends with `then`.
fn shell_bot(first: &str, then: &str) -> String {
    let script = format!(
        "{first}; while read -r last; read -r count; read -r move; do \
         while [ $((count -= 1)) -gt 0 ]; do read -r other; done; echo $move; {then}; done"
    );
    shell_words::quote(&format!("codingame:cmd:{script}")).into_owned()
}

#[test]
#[ignore = "needs python3"]
fn each_game_gets_a_fresh_process_which_need_not_flush() {
    let home = Home::new();
    home.write("bot.py", BOT);
    // Windows has no terminal for a program, so there only the file itself need not flush.
    let python = if cfg!(windows) { "python -u" } else { "python3" };
    for variant in ["classic", "ultimate"] {
        let play = |players: &str| {
            home.run(&format!("match {players} --variant {variant} --games 2 --json"))
        };
        let games =
            play(&format!("codingame:bot.py 'codingame:cmd:{python} bot.py'")).played_out(2);
        assert_eq!(games[1]["moves"], play("first first").played_out(2)[1]["moves"]);
    }
}

#[test]
#[ignore = "needs node"]
fn javascript_has_the_functions_that_codingame_gives_it() {
    let home = Home::new();
    home.write(
        "bot.js",
        "for (;;) { readline(); legal = Array.from({ length: readline() }, readline); print(legal[0]); }",
    );
    home.run("match codingame:bot.js first --variant ultimate --json").played_out(1);
}

#[test]
#[cfg(unix)]
fn only_its_first_move_gets_a_second_more() {
    let home = Home::new();
    let play = |bot: &str| home.run(&format!("match {bot} first --move-time 50ms"));
    play(&shell_bot("exec sleep 300", ":")).complained("no answer within 1s 50ms");
    play(&shell_bot(":", "exec sleep 300")).complained("no answer within 50ms");
}

#[test]
#[cfg(unix)]
fn a_process_that_would_run_on_ends_with_its_game() {
    let home = Home::new();
    let tripwire = Tripwire::new(&home);
    // The second game's process waits for ever, so only the end of the first can end the other.
    let first = "if mkdir begun; then exec 3> thinking; echo >&3; else exec sleep 300; fi; trap 'sleep 300' EXIT";
    let _client =
        home.spawn(&format!("match {} first --games 2 --move-time 1h", shell_bot(first, ":")));
    tripwire.wait();
    tripwire.wait();
}

#[test]
#[cfg(unix)]
fn it_takes_no_openings() {
    let home = Home::new();
    let run =
        home.run(&format!("tournament {} first --openings --format json", shell_bot(":", ":")));
    let results = run.with_status(0).json_lines().remove(0);
    let games = results["games"].as_array().unwrap();
    assert_eq!(games.len(), 18);
    assert!(games.iter().all(|game| game["moves"][0] == "A3" && game["winner"] == 1), "{games:?}");
}

#[test]
#[ignore = "needs python3"]
fn a_resident_keeps_its_games_apart_and_resigns_one_that_it_has_not_followed() {
    let (server, home) = (TestServer::start(""), Home::new());
    home.write("bot.py", BOT);
    let args = "--bot codingame:bot.py --stay --variant ultimate";
    let resident = server.client(&home, args);
    let mut comers = [0; 2].map(|_| {
        let mut comer = server.peer(json!({"variants": ["ultimate"]}));
        comer.send(&json!({"type": "seek", "me": 1, "variant": "ultimate"}));
        comer
    });
    let games = [("E5", "D6"), ("I1", "G3")].into_iter().zip(&mut comers).map(
        |((square, reply), comer)| {
            let game = comer.play(square);
            assert_eq!(comer.next("invitation")["moves"], json!([square, reply]));
            game
        },
    );
    let games: Vec<_> = games.collect();

    drop(resident);
    let _successor = server.client(&home, args);
    comers[0].send(&json!({"type": "move", "game": games[0], "square": "A9"}));
    assert_eq!(comers[0].next("game_over")["reason"], "resigned");
}

#[test]
#[ignore = "needs python3"]
fn what_cannot_be_such_a_bot_is_refused() {
    let home = Home::new();
    home.write("bot.cpp", "#include <iostream>\nint main() {}");
    home.write("bot.py", BOT);
    home.run("match codingame:bot.cpp first").with_status(2).complained("build the bot");
    home.run("match codingame:hard first").with_status(2).complained("a program must follow");
    home.run("check codingame:bot.py").with_status(2).complained("use `compare`");
    home.run("match bot.py first --variant ultimate").with_status(1).complained("codingame:bot.py");
}
