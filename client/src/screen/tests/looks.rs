//! A snapshot of each screen, and what must hold at every size.

use std::time::Duration;

use insta::assert_snapshot;
use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};
use ttt_protocol::wire::{Code, Problem, Reason, ServerMessage, Status};
use ttt_protocol::{Mark, Square};

use super::support::{Ada, DRAW, Fan, SERVER, X_WINS, assert_hides, assert_shows, drawn, picture};
use crate::online::SpectatorEvent;
use crate::screen::draw;
use crate::screen::input::Action;

#[test]
fn waiting() {
    assert_snapshot!(Ada::waiting("127.0.0.1", "lab").sees());
}

#[test]
fn my_move() {
    let mut ada = Ada::playing("B2 B1 A1 C3");
    ada.now += Duration::from_secs(102);
    ada.presses("a3");
    assert_snapshot!(ada.sees());
}

#[test]
fn their_move_in_a_series() {
    let mut ada = Ada::having_won();
    ada.starts(Mark::O, "bob");
    ada.ends(DRAW, None, Reason::BoardFull);
    ada.starts(Mark::X, "bob");
    ada.presses("\r");
    ada.now += Duration::from_secs(293);
    assert_snapshot!(ada.sees());
}

#[test]
fn bad_move() {
    let mut ada = Ada::playing("B2 B1");
    ada.presses("↓\r");
    assert_snapshot!(ada.sees());
}

#[test]
fn about_to_give_up() {
    let mut ada = Ada::playing("B2 B1");
    ada.presses("g");
    assert_snapshot!(ada.sees());
}

#[test]
fn reconnecting() {
    let mut ada = Ada::playing("B2 B1");
    ada.loses_the_connection();
    assert_snapshot!(ada.sees());
}

#[test]
fn opponent_away() {
    let mut ada = Ada::playing("B2");
    ada.hears_that_bob(Status::Away);
    assert_snapshot!(ada.sees());
}

#[test]
fn won_and_rated() {
    let mut ada = Ada::playing("");
    ada.wins_rated([(1612, 1619), (1488, 1481)]);
    assert_snapshot!(ada.sees());
}

#[test]
fn drawn_and_offered_a_rematch() {
    let mut ada = Ada::playing("");
    ada.ends(DRAW, None, Reason::BoardFull);
    ada.hears_that_bob(Status::WantsRematch);
    assert_snapshot!(ada.sees());
}

#[test]
fn aborted() {
    let mut ada = Ada::playing("B2");
    ada.ends("B2", None, Reason::Aborted);
    ada.hears_that_bob(Status::Left);
    assert_snapshot!(ada.sees());
}

#[test]
fn abandoned() {
    let mut ada = Ada::playing("B2 B1");
    let why = "another connection has resumed game 1; play on there";
    ada.is_told(ServerMessage::Error(Problem::new(Code::Replaced, why).about(ada.game)));
    assert_snapshot!(ada.sees());
}

#[test]
fn review_of_a_blunder() {
    let mut ada = Ada::having_won();
    ada.presses("v");
    assert_snapshot!(ada.sees());
}

#[test]
fn watching_nothing() {
    let mut fan = Fan::new(true);
    fan.watch.on_event(SpectatorEvent::NoGameRunning, fan.now);
    assert_snapshot!(fan.sees());
}

#[test]
fn watching_live() {
    let mut fan = Fan::new(true);
    fan.is_shown(7, "B2 B1 A1");
    assert_snapshot!(fan.sees());
}

#[test]
fn watching_a_finished_game() {
    let mut fan = Fan::new(false);
    fan.is_shown_a_win(7);
    assert_snapshot!(fan.sees());
}

#[test]
fn smallest_with_a_long_wide_name() {
    let mut ada = Ada::waiting(SERVER, "lab");
    ada.starts(Mark::X, &"三目並べ".repeat(8));
    ada.ends(X_WINS, Some(Mark::X), Reason::ThreeInARow);
    ada.hears_that_bob(Status::WantsRematch);
    assert_snapshot!(picture(&ada.scene(), 64, 18));
}

#[test]
fn large() {
    assert_snapshot!(picture(&Ada::playing("B2 B1").scene(), 110, 34));
}

#[test]
fn too_small() {
    assert_snapshot!(picture(&Ada::playing("").scene(), 40, 10));
}

#[test]
fn the_longest_link_is_shown_whole() {
    let ada = Ada::waiting(SERVER, &"🎲".repeat(64));
    let unbroken: String = ada.sees().lines().map(str::trim).collect();
    assert_shows(&unbroken, &format!("http://{SERVER}/?room={}", "%F0%9F%8E%B2".repeat(64)));
    assert_shows(&unbroken, "careful");
}

#[test]
fn every_size_shows_the_status_or_asks_for_room() {
    let mut reviewing = Ada::having_won();
    reviewing.presses("v");
    let waiting = Ada::waiting("127.0.0.1", &"é".repeat(64));
    for scene in [waiting, Ada::playing("B2 B1"), reviewing].map(|ada| ada.scene()) {
        for width in [0, 1, 30, 63, 64, 65, 75, 76, 88, 100, 250] {
            for height in [0, 1, 5, 17, 18, 19, 20, 26, 32, 70] {
                let (buffer, _) = drawn(&scene, width, height);
                let text: String = buffer.content.iter().map(Cell::symbol).collect();
                match (width, height) {
                    (64.., 18..) => assert_shows(&text, &scene.status.headline),
                    (30.., 1..) => assert_shows(&text, "too small"),
                    _ => {}
                }
            }
        }
    }
}

#[test]
fn without_colour_just_the_winning_squares_are_reversed() {
    let (mut buffer, targets) = drawn(&Ada::having_won().scene(), 80, 24);
    draw::remove_colour(&mut buffer);
    assert!(buffer.content.iter().all(|cell| [cell.fg, cell.bg] == [Color::Reset; 2]));

    let is_reversed = |square: &Square| {
        let (area, _) =
            targets.iter().find(|(_, it)| *it == Action::Click((*square).into())).unwrap();
        buffer[area.as_position()].modifier.contains(Modifier::REVERSED)
    };
    let reversed: Vec<Square> = Square::ALL.into_iter().filter(is_reversed).collect();
    assert_eq!(format!("{reversed:?}"), "[A3, A2, A1]");
}

#[test]
fn a_servers_text_cannot_steer_the_terminal() {
    let mut ada = Ada::waiting(SERVER, "lab");
    ada.starts(Mark::O, "\x1b[2J\u{202e}");
    assert_shows(&ada.sees(), r"\u{1b}[2J\u{202e}");
    assert_hides(&ada.sees(), "\x1b");
}
