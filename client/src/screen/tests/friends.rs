//! Series, rooms and clocks, on a server that has them.

use std::time::Duration;

use insta::assert_snapshot;
use ttt_protocol::Mark;
use ttt_protocol::internal::AnyMessage;
use ttt_protocol::wire::{
    ClientMessage, GameId, Inbox, Points, Reason, RematchRequest, ServerMessage, Status, Variant,
};

use super::support::{
    Ada, MOVE_TIME, SERVER, X_WINS, assert_hides, assert_shows, picture, position,
};

/// She has come into the series at 2½ to 1, and has just won.
fn between_games() -> Ada {
    let mut ada = Ada::seeking(|seek| seek.room = Some("lab".into()));
    ada.score = Some([5, 2]);
    ada.starts(Mark::X, "bob");
    ada.score = Some([7, 2]);
    ada.ends(X_WINS, Some(Mark::X), Reason::ThreeInARow);
    ada
}

fn behind(x: &str, o: &str) -> Ada {
    let mut ada = Ada::seeking(|seek| seek.room = Some("lab".into()));
    let mut position = position(GameId(7), "B2 B1 A1");
    position.x.name = x.into();
    position.o.name = o.into();
    position.score = Some([3, 1].map(Points::from_halves));
    ada.is_told(ServerMessage::occupied(position.game, None));
    ada.is_told(AnyMessage::Position(position));
    ada
}

#[test]
fn waiting_for_a_player() {
    assert_snapshot!(Ada::seeking(|seek| seek.opponent = Some("prefect".into())).sees());
}

#[test]
fn third_visitor() {
    assert_snapshot!(behind("cy", "di").sees());
}

#[test]
fn standing_offer() {
    let mut ada = between_games();
    assert_eq!(ada.presses("r"), [ClientMessage::standing_rematch(ada.game)]);
    ada.hears_that_bob(Status::Left);
    assert_snapshot!(ada.sees());
    ada.hears_that_bob(Status::Back);
    assert_hides(&ada.sees(), "left");
}

#[test]
fn the_score_is_the_servers_and_follows_the_sides() {
    let mut ada = between_games();
    ada.score = Some([2, 7]);
    ada.starts(Mark::O, "bob");
    let seen = ada.sees();
    let (upper, lower) = seen.split_once("O ada").unwrap();
    assert_shows(upper, "score 1 ");
    assert_shows(lower, "score 3½ ");

    ada.ends("", Some(Mark::O), Reason::Resigned);
    ada.score = Some([0, 0]);
    ada.starts(Mark::X, "bob");
    assert_hides(&ada.sees(), "score");
}

#[test]
fn a_third_visitors_screen_ticks_and_keeps_its_promise_beside_long_names() {
    let ada = behind(&"x".repeat(32), &"o".repeat(32));
    assert_eq!(ada.next_change(), Some(ada.now + Duration::from_secs(1)));
    assert_shows(&picture(&ada.scene(), 64, 18), "free.");
}

#[test]
fn the_ways_to_meet_a_seek_with_a_clock_fit_it() {
    let ada = Ada::seeking(|seek| seek.move_ms = Some(90_000));
    let unbroken: String = ada.sees().lines().map(str::trim).collect();
    assert_shows(&unbroken, &format!("http://{SERVER}/?vs=ada"));
    assert_shows(&unbroken, &format!("--human --server {SERVER} --clock 1m30s"));
}

#[test]
fn an_absent_opponent_has_the_shorter_of_clock_and_grace() {
    let grace = Duration::from_secs(30);
    for (squares, thought, shown) in [("B2", 0, "0:30"), ("B2", 288, "0:12"), ("", 0, "0:30")] {
        let mut ada = Ada::playing(squares);
        ada.now += Duration::from_secs(thought);
        ada.is_told(ServerMessage::opponent_away(ada.game, grace));
        assert_shows(&ada.sees(), shown);
        ada.is_told(ServerMessage::opponent_back(ada.game, Some(MOVE_TIME)));
        assert_hides(&ada.sees(), shown);
    }
}

#[test]
fn a_new_name_is_shown_as_text() {
    let mut ada = Ada::playing("B2");
    ada.is_told(ServerMessage::opponent_renamed(ada.game, "\x1bro".into()));
    assert_shows(&ada.sees(), r"bob is now called \u{1b}ro.");
    assert_shows(&ada.sees(), r"O \u{1b}ro");
}

#[test]
fn an_earlier_opponents_request_is_shown_and_taken_with_a_key() {
    let mut ada = Ada::seeking(|_| {});
    assert_eq!(ada.presses("p"), []);
    let request = RematchRequest::new(GameId(4), Mark::X, "cy".into(), Variant::Classic);
    ada.is_told(ServerMessage::Inbox(Inbox::new("ada".into(), vec![], vec![request], Vec::new())));
    assert_shows(&ada.sees(), "cy wants a rematch! Press p.");
    assert_eq!(ada.presses("p"), [ClientMessage::Cancel]);
    assert_shows(&ada.sees(), "Waiting for cy…");
}
