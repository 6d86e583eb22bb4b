//! `tournament`, and its page.

use std::collections::HashSet;
use std::fs;
use std::process::Command;

use rustix::process::{Signal, geteuid};
use serde_json::{Value, json};

use crate::grading::read;
use crate::programs::{Tripwire, program};
use crate::support::{Client, Home};

fn results(home: &Home, args: &str) -> Value {
    home.run(&format!("tournament {args} --format json")).with_status(0).json_lines().remove(0)
}

#[test]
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

/// Presses keys, and after each step notes what the room would see.
const VISITOR: &str = r##"<script type="module">
  const text = (selector) => document.querySelector(selector).innerText.replace(/\s+/g, " ").trim();
  const press = (...keys) => keys.forEach((key) => document.dispatchEvent(new KeyboardEvent("keydown", { key })));
  const seen = [text("#tables")];
  press("c");
  seen.push(text("#tables tbody:not(#standings-rows)"));
  document.querySelectorAll("#crosstable td button")[0].click();
  press("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft");
  seen.push(text("#board"), text("#game-number"));
  press("End");
  seen.push(text("#commentary"), document.querySelectorAll(".winning").length);
  document.querySelectorAll("#crosstable td button")[1].click();
  press("ArrowDown", "End");
  seen.push(text("#commentary"));
  document.body.textContent = `SEEN ${seen.join("|")}`;
</script>"##;

#[test]
#[ignore = "needs chromium"]
fn the_page_replays_games_by_keyboard_and_keeps_names_as_text() {
    let home = Home::new();
    let bad = program(&home, "<b>", "", "echo '</script><i>' >&2; exit 1");
    results(&home, &format!("first first {bad} --out out"));
    let page = home.path().join("out/index.html");
    fs::write(&page, read(&home, "out/index.html") + VISITOR).unwrap();

    let mut chromium = Command::new("chromium");
    chromium.args(["--headless", "--disable-gpu", "--disable-background-networking", "--dump-dom"]);
    chromium.args(geteuid().is_root().then_some("--no-sandbox"));
    chromium.arg(format!("--user-data-dir={}", home.path().join("chromium").display())).arg(page);
    Client::spawn(&mut chromium).finish().said(&[
        "SEEN",
        "1 first 3 3 0 1 1 first-2 3 3 0 1 3 &lt;b&gt; 0 0 0 4|",
        "1. first 1 2 2. first-2 1 2 3. &lt;b&gt; 0 0|",
        "X O|Game 1 of 2|X wins|3|",
        "O wins by forfeit &lt;b&gt; crashed (it ended with exit status: 1, after printing \"&lt;/script&gt;&lt;i&gt;\")",
    ]);
}
