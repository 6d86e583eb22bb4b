//! An entrant's screen, between and in its games.

use insta::assert_snapshot;
use serde_json::{Value, json};
use ttt_protocol::Mark;
use ttt_protocol::internal::AnyMessage;
use ttt_protocol::wire::{ClientMessage, Reason};

use super::support::{Ada, X_WINS, assert_hides, assert_shows};

const CODE: &str = "K7QX3M";

/// Tells her that she is the last of 30, and is paired with the first. `change` makes it otherwise.
fn tell(ada: &mut Ada, change: impl FnOnce(&mut Value)) {
    let row = |rank: u32| {
        json!({
            "rank": rank, "name": if rank == 30 { "ada".into() } else { format!("player {rank}") },
            "kind": "human", "points": f64::from(30 - rank) / 2.0, "present": rank != 2,
            "wins": 0, "draws": 0, "losses": 0, "time_ms": 0,
        })
    };
    let mut message = json!({
        "type": "tournament", "tournament": CODE, "title": "Lab 3", "host": "teacher",
        "system": "swiss", "variant": "classic", "move_ms": 20_000, "status": "running",
        "round": 2, "rounds": 6, "standings": (1..=30).map(row).collect::<Vec<_>>(),
        "matches": [{
            "round": 2, "players": ["player 1", "ada"], "points": [0, 0], "games": [],
            "winner": null, "done": false,
        }],
    });
    change(&mut message);
    ada.is_told(message.to_string().parse::<AnyMessage>().unwrap());
}

#[test]
fn the_standings_always_hold_her_own_row() {
    let mut ada = Ada::entering(CODE);
    tell(&mut ada, |_| {});
    assert_snapshot!(ada.sees());
}

#[test]
fn she_is_always_told_what_happens_next() {
    let mut ada = Ada::entering(CODE);
    for (place, value, words) in [
        ("/status", json!("open"), "The games start when teacher begins"),
        ("/standings/0/present", json!(false), "player 1 is away"),
        ("/matches/0/points", json!([1, 0]), "You play player 1 again"),
        ("/matches/0/done", json!(true), "Your match is over. The next round"),
        ("/matches/0/players", json!(["ada", null]), "You have a bye."),
    ] {
        tell(&mut ada, |message| {
            message["matches"][0]["done"] = json!(place.ends_with("players"));
            *message.pointer_mut(place).unwrap() = value;
        });
        assert_shows(&ada.sees(), words);
    }
    tell(&mut ada, |message| message["paused"] = json!(true));
    assert_shows(&ada.sees(), "No game begins until half");
    tell(&mut ada, |message| message["standings"][29]["out"] = json!(true));
    assert_shows(&ada.sees(), "You are out.");
}

#[test]
fn after_a_game_there_is_no_rematch_and_no_other_opponent() {
    let mut ada = Ada::entering(CODE);
    tell(&mut ada, |_| {});
    ada.starts(Mark::X, "player 1");
    ada.ends(X_WINS, Some(Mark::X), Reason::ThreeInARow);
    assert_eq!(ada.presses("rn\r"), []);
    assert_shows(&ada.sees(), "you play player 1");
    assert_hides(&ada.sees(), "rematch");
    ada.presses("s");
    assert_shows(&ada.sees(), "player 3");
    ada.starts(Mark::O, "player 1");
    assert_shows(&ada.sees(), "Their move");
}

#[test]
fn she_joins_again_on_each_connection_and_quitting_resigns_nothing() {
    let mut ada = Ada::entering(CODE);
    ada.starts(Mark::X, "bob");
    ada.loses_the_connection();
    ada.reconnects();
    ada.session.leave();
    let resume = ClientMessage::resume(ada.game, Mark::X);
    let sent: Vec<_> = ada.session.take_outgoing().collect();
    assert_eq!(sent, [resume, ClientMessage::join(CODE), ClientMessage::follow(CODE)]);
}
