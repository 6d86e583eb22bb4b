//! What keys and events lead to in Ultimate.

use ttt_protocol::Mark;
use ttt_protocol::internal::{AnyLevel, AnySquare, ByVariant};
use ttt_protocol::wire::{
    ClientMessage, GameId, Inbox, Reason, RematchRequest, ServerMessage, Variant,
};

use super::support::{Ada, Fan, assert_hides, assert_shows, picture};
use super::ultimate_games::{DRAW, MORE_BOARDS, THREE_IN_A_ROW, first};
use crate::online::SpectatorEvent;
use crate::screen::input::Action;

/// X is due in the top right board, whose centre is taken.
const DUE_TOP_RIGHT: &str = "H8 F6";

const RULES: &str = "Win three small boards";

fn square(name: &str) -> AnySquare {
    AnySquare::parse(Variant::Ultimate, name).unwrap()
}

fn played(sent: Vec<ClientMessage>) -> String {
    let name = |message| match message {
        ClientMessage::Move(played) => played.square_in(Variant::Ultimate).unwrap().to_string(),
        other => panic!("{other:?} is no move"),
    };
    sent.into_iter().map(name).collect()
}

#[test]
fn every_square_can_be_typed_and_none_is_a_command() {
    for column in 'A'..='I' {
        for row in 1..=9 {
            let name = format!("{column}{row}");
            let sent = Ada::playing_ultimate("").presses(&format!("{}\r", name.to_lowercase()));
            assert_eq!(played(sent), name);
        }
    }
}

#[test]
fn the_cursor_goes_to_the_due_board_and_stays_in_it() {
    for (keys, expected) in
        [("\r", "H9"), ("←←←↓↓↓↓\r", "G7"), ("a1⎋\r", "H9"), ("a1\r→\r", "I9"), ("i7↑\r", "I8")]
    {
        assert_eq!(
            played(Ada::playing_ultimate(DUE_TOP_RIGHT).presses(keys)),
            expected,
            "{keys:?}"
        );
    }
    assert_eq!(played(Ada::playing_ultimate("").presses("←←←←↑↑↑↑\r")), "A9");
}

#[test]
fn a_square_that_is_typed_ahead_waits_for_the_turn() {
    let mut ada = Ada::playing_ultimate("H8");
    ada.presses("g7");
    ada.is_invited(DUE_TOP_RIGHT);
    assert_shows(&ada.sees(), "G7 sends O");
    assert_eq!(played(ada.presses("\r")), "G7");
}

#[test]
fn the_mouse_shows_where_a_square_leads_before_it_plays_it() {
    let mut ada = Ada::playing_ultimate(DUE_TOP_RIGHT);
    assert_eq!(ada.does(Action::Point(square("G9"))), []);
    assert_eq!(ada.does(Action::Point(square("A1"))), []);
    assert_shows(&ada.sees(), "G9 sends O to the top left");
    assert_eq!(played(ada.does(Action::Click(square("G9")))), "G9");
    assert_shows(&ada.sees(), "O plays in the top left");
    assert_hides(&ada.sees(), "next");
}

#[test]
fn a_paste_is_read_for_this_board() {
    let mut ada = Ada::playing_ultimate(DUE_TOP_RIGHT);
    ada.does(Action::Paste(ByVariant { classic: None, ultimate: Some(square("I9")) }));
    assert_eq!(played(ada.presses("\r")), "I9");
}

#[test]
fn a_bad_move_is_told_which_board_is_due() {
    for (keys, why) in [("a1\r", "A1 is in the wrong board"), ("h8\r", "H8 is taken")] {
        let mut ada = Ada::playing_ultimate(DUE_TOP_RIGHT);
        assert_eq!(ada.presses(keys), []);
        for seen in [ada.sees(), picture(&ada.scene(), 64, 18)] {
            assert_shows(&seen, why);
            assert_shows(&seen, "top right");
        }
    }
}

#[test]
fn giving_up_is_u_and_never_g() {
    for keys in ["gy", "u", "un", "buy"] {
        assert_eq!(Ada::playing_ultimate("").presses(keys), [], "{keys:?}");
    }
    assert_eq!(Ada::playing_ultimate("").presses("uy"), [ClientMessage::resign(GameId(1))]);
    assert_eq!(Ada::playing("").presses("uy"), []);
}

#[test]
fn the_rules_stand_beside_the_first_game_and_are_a_key_away_later() {
    assert_shows(&Ada::playing_ultimate(DUE_TOP_RIGHT).sees(), RULES);
    let mut ada = Ada::after_ultimate(DRAW);
    ada.starts(Mark::X, "bob");
    assert_hides(&ada.sees(), RULES);
    ada.presses("?");
    for text in [RULES, "and so on."] {
        assert_shows(&picture(&ada.scene(), 64, 18), text);
    }
    ada.presses("←");
    assert_hides(&ada.sees(), RULES);
}

#[test]
fn a_result_has_its_words_and_leaves_no_board_due() {
    assert_shows(&Ada::after_ultimate(DRAW).sees(), "All boards are closed");
    let mut ada = Ada::playing_ultimate(DUE_TOP_RIGHT);
    ada.ends(DUE_TOP_RIGHT, Some(Mark::X), Reason::Resigned);
    assert_hides(&ada.sees(), "X plays");
}

#[test]
fn a_review_steps_from_end_to_end_and_finds_no_blunder() {
    let mut ada = Ada::after_ultimate(MORE_BOARDS);
    ada.presses("v←");
    assert_shows(&ada.sees(), "X starts, in any board.");
    for (number, name) in (1..).zip(MORE_BOARDS.split(' ')) {
        ada.presses("→");
        let seen = ada.sees();
        assert_shows(&seen, &format!("Move {number} of 52"));
        // It is in the status, and in the list of moves.
        assert_eq!(seen.matches(name).count(), 2, "{seen}");
        assert_hides(&seen, "blunder");
    }
}

#[test]
fn the_last_move_of_a_game_sends_nobody_anywhere() {
    let mut ada = Ada::playing_ultimate(&first(34, THREE_IN_A_ROW));
    ada.presses("d9");
    assert_shows(&ada.sees(), "D9 ends the game.");
    assert_hides(&ada.sees(), "O next");
}

#[test]
fn the_house_is_played_at_ultimates_levels() {
    let mut ada = Ada::seeking_ultimate();
    ada.presses("→→→\r");
    ada.is_told(ServerMessage::Cancelled);
    let Some(ClientMessage::Seek(seek)) = ada.session.take_outgoing().next() else { panic!() };
    assert_eq!((seek.house_level(), seek.variant), (Some(AnyLevel::Hard), Some(Variant::Ultimate)));
}

#[test]
fn a_request_for_the_other_game_names_it_and_is_played_on_its_board() {
    let mut ada = Ada::seeking(|_| {});
    let request = RematchRequest::new(GameId(4), Mark::X, "cy".into(), Variant::Ultimate);
    let inbox = Inbox::new("ada".into(), vec![], vec![request], Vec::new());
    ada.is_told(ServerMessage::Inbox(inbox));
    assert_shows(&ada.sees(), "cy wants a rematch at Ultimate");
    ada.presses("p");
    ada.variant = Variant::Ultimate;
    ada.starts(Mark::X, "cy");
    assert_eq!(played(ada.presses("g7\r")), "G7");
}

#[test]
fn a_spectator_is_told_how_to_start_such_a_game() {
    let mut fan = Fan::of(Variant::Ultimate, true);
    fan.watch.on_event(SpectatorEvent::NoGameRunning, fan.now);
    assert_shows(&fan.sees(), "?anyone&variant=ultimate");
    assert_shows(&fan.sees(), "--variant ultimate");
}
