//! `tournament`. Its page is tested in `tests/browser`.

use std::collections::HashSet;
use std::fs;

#[cfg(unix)]
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::grading::read;
#[cfg(unix)]
use crate::programs::{Tripwire, program};
use crate::support::{Home, keys};

fn results(home: &Home, args: &str) -> Value {
    home.run(&format!("tournament {args} --format json")).with_status(0).json_lines().remove(0)
}

#[test]
#[cfg(unix)]
fn the_json_and_the_csv_keep_their_shape() {
    let home = Home::new();
    let bad = program(&home, "bad", "", "echo D4");
    let expected = json!({
        "standings": [
            {"rank": 1, "player": "first", "points": 2.0, "wins": 2, "draws": 0, "losses": 0},
            {"rank": 2, "player": "bad", "points": 0.0, "wins": 0, "draws": 0, "losses": 2},
        ],
        "games": [
            {"x": "bad", "o": "first", "moves": [], "winner": 2, "reason": "illegal_move"},
            {"x": "first", "o": "bad", "moves": ["A3"], "winner": 1, "reason": "illegal_move"},
        ],
        "excluded": [{"file": "cmd:exit 3", "error": "it ended with exit status: 3"}],
        "partial": false,
    });
    // The second run replaces the files of the first.
    for _ in 0..2 {
        assert_eq!(results(&home, &format!("{bad} 'cmd:exit 3' first --out out")), expected);
    }
    // The four reports, and the list of them.
    assert_eq!(fs::read_dir(home.path().join("out")).unwrap().count(), 5);
    assert_eq!(serde_json::from_str::<Value>(&read(&home, "out/results.json")).unwrap(), expected);
    assert_eq!(
        read(&home, "out/standings.csv"),
        "rank,player,points,wins,draws,losses,partial\n1,first,2,2,0,0,false\n2,bad,0,0,0,2,false\n"
    );
    let printed = home.run(&format!("tournament {bad} first --format csv")).stdout;
    assert_eq!(printed, read(&home, "out/standings.csv"));
    assert_eq!(
        read(&home, "out/games.csv"),
        "x,o,moves,winner,reason,forfeit\n\
         bad,first,,2,illegal_move,\"it answered D4, which is not a square\"\n\
         first,bad,A3,1,illegal_move,\"it answered D4, which is not a square\"\n"
    );
}

#[test]
#[cfg(unix)]
fn the_table_has_standings_a_crosstable_and_forfeits() {
    let home = Home::new();
    let bad = program(&home, "bad", "", "echo D4");
    let run = home.run(&format!("tournament {bad} perfect cunning 'cmd:exit 3'")).with_status(0);
    insta::assert_snapshot!(run.stdout);
}

#[test]
fn a_seed_repeats_a_run_whatever_the_jobs() {
    let home = Home::new();
    let run = |options| results(&home, &format!("{} --rounds 2 {options}", "random ".repeat(30)));
    let once = run("--seed 7 --jobs 1");
    assert_eq!(once["games"].as_array().unwrap().len(), 2 * 30 * 29);
    assert_eq!(once, run("--seed 7 --jobs 5"));
    assert_ne!(once, run("--seed 8 --jobs 1"));
}

#[test]
fn with_openings_each_side_starts_from_every_square() {
    let results = results(&Home::new(), "perfect cunning --openings");
    let games = results["games"].as_array().unwrap();
    let starts: HashSet<_> = games.iter().map(|game| (&game["x"], &game["moves"][0])).collect();
    assert_eq!((games.len(), starts.len()), (18, 18));
    assert_eq!(results["standings"][1]["rank"], 1);
}

#[test]
fn it_takes_two() {
    let home = Home::new();
    home.run("tournament first").with_status(2);
    home.run("tournament first 'cmd:exit 3'").with_status(1).complained("fewer than two");
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_finished_games() {
    let home = Home::new();
    let tripwire = Tripwire::new(&home);
    let stuck_as_o = format!(r#"case $line in *'"me":2'*) {}; esac; echo $move"#, Tripwire::THINK);
    let bot = program(&home, "bot", "", &stuck_as_o);
    let client =
        home.spawn(&format!("tournament {bot} first --move-time 5m --out out --format json"));
    tripwire.wait();
    client.signal(Signal::INT);
    let results = client.finish().with_status(1).json_lines().remove(0);
    assert_eq!(
        (results["games"].as_array().unwrap().len(), &results["partial"]),
        (1, &json!(true))
    );
    assert!(read(&home, "out/index.html").contains(r#""partial":true"#));
}

#[test]
fn a_knockout_has_one_champion_and_a_seed_repeats_it() {
    let home = Home::new();
    let players = "perfect cunning first random careful --system knockout";
    let run = |more: &str| results(&home, &format!("{players} --seed 7 {more}"));
    let played = run("--jobs 1");
    assert_eq!(played, run("--jobs 4"));
    let list = |name: &str| played[name].as_array().unwrap();
    assert!(list("standings").iter().map(|row| row["rank"].clone()).eq(1..=5));
    assert_eq!((list("games").len(), list("matches").len()), (8, 7));
    assert_eq!(list("matches")[6]["winner"], list("standings")[0]["player"]);
    assert_eq!(keys(&played), "excluded games matches partial standings");
    assert_eq!(keys(&list("matches")[6]), "done games players points round tie_break winner");
    for one in list("matches").iter().filter(|one| !one["players"][1].is_null()) {
        let x_of = |game: &Value| {
            played["games"][usize::try_from(game.as_u64().unwrap()).unwrap() - 1]["x"].clone()
        };
        let xs: Vec<Value> = one["games"].as_array().unwrap().iter().map(x_of).collect();
        assert_eq!(json!(xs), one["players"]);
    }
    assert_eq!(run("--rounds 2 --openings")["games"].as_array().unwrap().len(), 4 * 36);
    home.run("tournament perfect cunning --system knockout").said(&["Matches", "1–1", ", by lot"]);
}
