//! What a human is told beyond what a bot is.

use serde_json::{Value, json};

use crate::support::{Server, pair, play_in_turn};

fn fields(message: &Value) -> Vec<&str> {
    message.as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn a_start_has_all_that_a_screen_shows() {
    let server = Server::start("--human-time 1m --bot-time 7s");
    let mut ann = server.person("ann");
    let you = json!({"name": "ann", "kind": "human", "rating": 1500, "provisional": true});
    ann.send("seek", json!({"house": "first", "me": 1})).expect(
        "start",
        json!({"you": you, "moves": [], "time_ms": 60_000, "opponent_ms": 7_000, "house": "first"}),
    );
    ann.play("B2");
    ann.expect("invitation", json!({}));

    let mut again = server.person("ann");
    again.send("resume", json!({"game": 1, "me": 1}));
    again.expect("start", json!({"moves": ["B2", "A3"], "house": "first"}));
}

#[test]
fn a_result_has_the_new_ratings_for_a_human_alone() {
    let server = Server::start("");
    let mut ann = server.person("ann");
    let mut bot = server.member("bot");
    pair(&mut ann, &mut bot);
    play_in_turn(&mut ann, &mut bot, "A1 B1 A2 B2 A3");
    let ratings = json!([
        {"rating": 1662, "provisional": true, "change": 162},
        {"rating": 1338, "provisional": true, "change": -162},
    ]);
    ann.expect("game_over", json!({"ratings": ratings}));
    let result = bot.expect("game_over", json!({}));
    assert_eq!(fields(&result), ["board", "game", "moves", "reason", "score", "type", "winner"]);

    let later = ann.send("resume", json!({"game": 1, "me": 1})).expect("game_over", json!({}));
    assert_eq!(later["ratings"][0], json!({"rating": 1662, "provisional": true}));
    let start = bot.send("seek", json!({"house": "first"})).expect("start", json!({}));
    assert_eq!(fields(&start), ["board", "game", "me", "opponent", "type"]);
}

#[test]
fn an_unrated_game_has_no_ratings() {
    let server = Server::start("");
    let mut ann = server.person("ann");
    let mut guest = server.guest();
    let game = pair(&mut guest, &mut ann);
    let result = ann.send("resign", json!({"game": game})).expect("game_over", json!({}));
    assert_eq!(result.get("ratings"), None);
}

#[test]
fn the_clock_that_begins_after_a_restart_is_told_to_both() {
    let server = Server::start("");
    let mut ann = server.person("ann");
    let mut bob = server.person("bob");
    let game = pair(&mut ann, &mut bob);

    let server = server.crash("--human-time 1m");
    let mut ann = server.person("ann");
    let mut bob = server.person("bob");
    let paused = bob.send("resume", json!({"game": game, "me": 2})).expect("start", json!({}));
    assert_eq!(paused.get("time_ms"), None);
    bob.expect("opponent", json!({"status": "away"}));
    ann.send("resume", json!({"game": game, "me": 1})).expect("start", json!({"time_ms": 60_000}));
    bob.expect("opponent", json!({"status": "back", "time_ms": 60_000}));
}
