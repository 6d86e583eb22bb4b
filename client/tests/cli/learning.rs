//! `--results`, with which a program hears how its games end.

use serde_json::{Value, json};

use crate::programs::program;
use crate::server::TestServer;
use crate::support::Home;

/// Saves the results when its input ends. It does `on_result` for each.
fn learner(home: &Home, on_result: &str) -> String {
    let on_move = format!(
        r#"case $line in *game_over*) echo "$line" >> pending; {on_result};; *) echo "$move";; esac"#
    );
    program(home, "learner", "trap 'mv pending heard' EXIT", &on_move)
}

fn heard(home: &Home) -> Vec<Value> {
    home.read("heard").lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn what_it_prints_about_a_result_is_not_its_next_move() {
    let home = Home::new();
    let learner = learner(&home, "sleep 0.05; echo 9 9");
    let games =
        home.run(&format!("match {learner} random --games 3 --results --json")).played_out(3);
    let heard = heard(&home);
    assert_eq!(heard.len(), 3);
    for (result, game) in heard.iter().zip(games) {
        assert_eq!([&result["me"], &result["moves"]], [&json!(1), &game["moves"]]);
    }
}

#[test]
fn it_has_as_long_to_learn_from_the_last_result_as_from_any() {
    let home = Home::new();
    let slow = learner(&home, "sleep 1.5");
    home.run(&format!("match {slow} first --results")).with_status(0);
    assert_eq!(heard(&home).len(), 1);
}

#[test]
fn it_hears_of_both_its_sides_in_a_comparison_and_a_play_off() {
    for (command, games) in [("compare --games 20 --jobs 2", 20), ("tournament", 2)] {
        let home = Home::new();
        home.run(&format!("{command} {} first --results", learner(&home, ":"))).with_status(0);
        let sides: Vec<_> = heard(&home).iter().map(|result| result["me"].clone()).collect();
        assert_eq!(sides, [1, 2].repeat(games / 2));
    }
}

#[test]
fn it_hears_of_a_game_in_which_it_crashed() {
    let home = Home::new();
    let crasher = program(
        &home,
        "crasher",
        "",
        r#"case $line in *game_over*) echo "$line" > heard;; *) exit 3;; esac"#,
    );
    home.run(&format!("match {crasher} first --results")).with_status(0);
    assert_eq!(heard(&home)[0]["reason"], "crashed");
}

#[test]
fn a_bot_gets_the_servers_lines_with_its_side_up_to_the_last() {
    let home = Home::new();
    let args =
        format!("--bot {} --vs random --as o --games 3 --results --json", learner(&home, ":"));
    let mut games = TestServer::start("").client(&home, &args).finish().played_out(3);
    for game in &mut games {
        game["me"] = json!(2);
    }
    assert_eq!(heard(&home), games);
}
