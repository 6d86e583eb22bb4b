//! What keys and events lead to.

use std::time::Duration;

use ttt_protocol::Mark;
use ttt_protocol::internal::{AnyLevel, AnyMessage, AnySquare};
use ttt_protocol::wire::{
    ClientMessage, Code, GameId, Problem, Reason, Seek, ServerMessage, Status, Variant,
};

use super::support::{
    Ada, DRAW, Fan, MOVE_TIME, SERVER, X_WINS, assert_hides, assert_shows, position,
};
use crate::screen::input::Action;

/// The squares that `keys` play, after B2 and B1.
fn played(keys: &str) -> String {
    let square = |message| match message {
        ClientMessage::Move(played) => played.square_in(Variant::Classic).unwrap().to_string(),
        other => panic!("{keys:?} led to {other:?}"),
    };
    Ada::playing("B2 B1").presses(keys).into_iter().map(square).collect()
}

fn seek(room: Option<&str>, house: Option<AnyLevel>, me: Option<Mark>) -> ClientMessage {
    let mut seek = Seek::default();
    seek.room = room.map(String::from);
    seek.set_house_level(house);
    seek.me = me;
    ClientMessage::Seek(seek)
}

#[test]
fn a_square_is_typed_or_steered_to() {
    for keys in ["c3\r", "3c\r", "c 3\r", "ｃ３\r", "a1c3\r", "xc3\r", "c2⌫3\r", "↑↑→→\r", "c2↑\r"]
    {
        assert_eq!(played(keys), "C3", "{keys:?}");
    }
    assert_eq!(played("c3\r\ra1\r"), "C3");
    assert_eq!(played("c3"), "");
}

#[test]
fn a_bad_move_says_why_and_is_not_sent() {
    for (before, keys, why) in [
        ("B2 B1", "b1\r", "B1 is taken"),
        ("B2 B1", "↑d4\r", "\"d4\" is not a square"),
        ("B2 B1", "↑c\r", "\"c\" is not a square"),
        ("B2", "c3\r", "not your turn"),
    ] {
        let mut ada = Ada::playing(before);
        assert_eq!(ada.presses(keys), []);
        assert_shows(&ada.sees(), why);
        ada.presses("←");
        assert_hides(&ada.sees(), why);
    }
}

#[test]
fn a_message_typed_into_the_wrong_window_gives_nothing_up() {
    for message in ["see you at the gym", "energy", "good gym", "aqy"] {
        let mut ada = Ada::playing("B2 B1");
        assert_eq!(ada.presses(message), []);
        assert!(!ada.has_quit, "{message}");
        ada.now += Duration::from_secs(1);
        assert_eq!(ada.presses("gy").len(), 1, "{message}");
    }
}

#[test]
fn giving_up_takes_a_yes() {
    for keys in ["g", "gg", "g\r", "gn", "g⎋y", "q", "qq", "q\r", "y"] {
        let mut ada = Ada::playing("");
        assert_eq!((ada.presses(keys), ada.has_quit), (vec![], false), "{keys:?}");
    }
    assert_eq!(Ada::playing("B2").presses("gy"), [ClientMessage::resign(GameId(1))]);

    let mut asked = Ada::playing("");
    asked.presses("qy");
    let mut interrupted = Ada::playing("");
    interrupted.does(Action::Interrupt);
    assert!(asked.has_quit && interrupted.has_quit);
}

#[test]
fn a_move_that_comes_after_the_end_does_nothing() {
    let mut ada = Ada::having_won();
    let before = ada.sees();
    assert_eq!(ada.presses("a1b2c3\r\r"), []);
    assert_eq!(ada.does(Action::Click(AnySquare::parse(Variant::Classic, "C2").unwrap())), []);
    ada.is_told(ServerMessage::Error(Problem::new(Code::UnknownGame, "ended").about(ada.game)));
    assert_eq!(ada.sees(), before);
}

#[test]
fn a_running_game_gives_no_help() {
    let mut ada = Ada::playing("B2 B1");
    ada.presses("v⎋");
    let mut fan = Fan::new(true);
    fan.is_shown(1, "B2 B1");
    fan.presses('v');
    for hint in ["?", "better", "blunder"] {
        assert_hides(&ada.sees(), hint);
        assert_hides(&fan.sees(), hint);
    }
}

#[test]
fn a_move_lost_with_the_connection_is_asked_for_again() {
    let mut ada = Ada::playing("B2 B1");
    ada.presses("c3");
    ada.presses("⎋");
    let before = ada.sees();
    assert_eq!(ada.presses("\r").len(), 1);
    ada.loses_the_connection();
    assert_eq!(ada.presses("\r"), []);
    ada.reconnects();
    ada.resumes("B2 B1");
    assert_eq!(ada.sees(), before);
}

#[test]
fn an_older_position_does_not_take_a_move_back() {
    let mut ada = Ada::playing("");
    ada.presses("\r");
    let after = ada.sees();
    ada.is_told(AnyMessage::Position(position(ada.game, "")));
    assert_eq!(ada.sees(), after);
}

#[test]
fn an_older_server_shows_the_moves_but_no_own_rating() {
    let mut ada = Ada::waiting(SERVER, "lab");
    ada.is_told(AnyMessage::Start(ada.bare_start("")));
    ada.is_invited("");
    ada.presses("b2\r");
    ada.is_invited("B2 A1");
    assert_shows(&ada.sees(), "B2 A1");
    assert_shows(&ada.sees(), "1488");
    assert_hides(&ada.sees(), "unrated");
}

#[test]
fn an_opponent_comes_back() {
    let mut ada = Ada::playing("B2");
    let before = ada.sees();
    ada.hears_that_bob(Status::Away);
    ada.hears_that_bob(Status::Back);
    assert_eq!(ada.sees(), before);
}

#[test]
fn a_rematch_is_asked_for_once_and_may_be_refused() {
    let mut ada = Ada::having_won();
    assert_eq!(ada.presses("rr"), [ClientMessage::rematch(ada.game)]);
    assert_shows(&ada.sees(), "You have asked for a rematch");
    ada.hears_that_bob(Status::Left);
    assert_shows(&ada.sees(), "No rematch");
    assert_eq!(ada.presses("rn"), [seek(Some("lab"), None, None)]);
}

#[test]
fn an_offer_of_a_rematch_shows_during_a_review() {
    let mut ada = Ada::having_won();
    ada.presses("v");
    ada.hears_that_bob(Status::WantsRematch);
    assert_shows(&ada.sees(), "Rematch offered");
    assert_shows(&ada.sees(), "a blunder");
}

#[test]
fn the_house_plays_at_the_chosen_level_and_always_again() {
    let mut ada = Ada::waiting(SERVER, "lab");
    assert_eq!(ada.presses("←←←→\r"), [ClientMessage::Cancel]);
    ada.is_told(ServerMessage::Cancelled);
    assert!(ada.session.take_outgoing().eq([seek(None, Some(AnyLevel::Random), None)]));
    ada.house = Some(AnyLevel::Random);
    ada.starts(Mark::X, "house-random");
    ada.ends(DRAW, None, Reason::BoardFull);
    ada.hears_that_bob(Status::Left);
    assert_eq!(ada.presses("r"), [seek(None, Some(AnyLevel::Random), Some(Mark::O))]);
}

#[test]
fn the_score_counts_each_game_once_and_is_of_one_opponent() {
    let mut ada = Ada::having_won();
    ada.ends(X_WINS, Some(Mark::X), Reason::ThreeInARow);
    ada.starts(Mark::O, "bob");
    ada.ends("", None, Reason::Aborted);
    assert_shows(&ada.sees(), "score 1 ");
    assert_shows(&ada.sees(), "score 0 ");
    ada.starts(Mark::X, "eve");
    assert_hides(&ada.sees(), "score");
    assert_eq!(ada.screen.last_result(), None);
}

#[test]
fn a_review_steps_from_end_to_end() {
    let mut ada = Ada::having_won();
    let result = ada.sees();
    for (keys, text) in [
        ("→", "Move 1 of 7"),
        ("←←←", "Move 0 of 7"),
        ("→→", "Move 2 of 7: a blunder"),
        ("→→→→→→→", "X plays A2. X wins."),
    ] {
        ada.presses(keys);
        assert_shows(&ada.sees(), text);
    }
    ada.presses("⎋");
    assert_eq!(ada.sees(), result);
}

#[test]
fn the_screen_wakes_only_for_the_next_second_of_a_clock() {
    for still in [Ada::waiting(SERVER, "lab"), Ada::having_won()] {
        assert_eq!(still.next_change(), None);
    }
    let mut ada = Ada::playing("");
    let began = ada.now;
    let first = ada.scene();
    ada.now += Duration::from_millis(999);
    assert!(ada.scene() == first);
    ada.now = ada.next_change().unwrap();
    assert_eq!(ada.now - began, Duration::from_secs(1));
    assert_shows(&ada.sees(), "4:59");

    ada.now += MOVE_TIME;
    assert_shows(&ada.sees(), "0:00");
    assert_eq!(ada.next_change(), None);
}

#[test]
fn a_spectator_moves_on_after_a_pause_but_keeps_a_review() {
    let mut fan = Fan::new(true);
    fan.is_shown_a_win(7);
    fan.presses('v');
    assert!(!fan.watch.is_time_to_move_on(fan.now));
    fan.now = fan.watch.next_change(fan.now).unwrap();
    assert!(fan.watch.is_time_to_move_on(fan.now));
    fan.watch.move_on();
    assert!(!fan.watch.is_time_to_move_on(fan.now));

    fan.is_shown(8, "A1");
    assert_shows(&fan.sees(), "game 7");
    fan.presses('⎋');
    assert_shows(&fan.sees(), "game 8");
}

#[test]
fn a_game_that_was_asked_for_stays_until_the_next_is() {
    let mut fan = Fan::new(false);
    fan.is_shown_a_win(7);
    assert_eq!(fan.watch.next_change(fan.now), None);
    fan.presses('n');
    assert!(fan.watch.is_time_to_move_on(fan.now));
    fan.watch.move_on();
    assert_shows(&fan.sees(), "Waiting for the next game");
}
