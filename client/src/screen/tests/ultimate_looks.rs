//! A snapshot of each screen of Ultimate, and what must hold at every size.

use insta::assert_snapshot;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ttt_protocol::wire::Variant;

use super::support::{Ada, Fan, assert_shows, drawn, picture};
use super::ultimate_games::{DRAW, MORE_BOARDS, THREE_IN_A_ROW, first};
use crate::screen::draw;
use crate::screen::input::Action;

/// Both sides have won boards, and X is due in one.
fn in_the_middle() -> Ada {
    Ada::playing_ultimate(&first(34, MORE_BOARDS))
}

#[test]
fn waiting() {
    assert_snapshot!(Ada::seeking_ultimate().sees());
}

#[test]
fn first_move() {
    assert_snapshot!(Ada::playing_ultimate("").sees());
}

#[test]
fn about_to_send_the_opponent_to_one_board() {
    let mut ada = Ada::playing_ultimate("F6 H8");
    ada.presses("←");
    assert_snapshot!(ada.sees());
}

#[test]
fn about_to_let_the_opponent_play_anywhere() {
    let mut ada = in_the_middle();
    ada.presses("a3");
    assert_snapshot!(ada.sees());
}

#[test]
fn won_by_more_boards() {
    assert_snapshot!(Ada::after_ultimate(MORE_BOARDS).sees());
}

#[test]
fn review_with_a_drawn_board() {
    let mut ada = Ada::after_ultimate(DRAW);
    ada.presses("←←←←←");
    assert_snapshot!(ada.sees());
}

#[test]
fn watching_live() {
    let mut fan = Fan::of(Variant::Ultimate, true);
    fan.is_shown(7, &first(31, THREE_IN_A_ROW));
    assert_snapshot!(fan.sees());
}

#[test]
fn smallest() {
    assert_snapshot!(picture(&in_the_middle().scene(), 64, 18));
}

#[test]
fn largest() {
    assert_snapshot!(picture(&in_the_middle().scene(), 124, 42));
}

#[test]
fn every_size_shows_where_to_play_and_has_a_place_for_each_square() {
    let scene = Ada::playing_ultimate("F6 H8").scene();
    for width in [64, 72, 73, 78, 79, 97, 124, 250] {
        for height in [18, 23, 24, 30, 42, 70] {
            let seen = picture(&scene, width, height);
            for text in ["X plays", "O next", "Your move", "E5 sends O", "▸", "give up"] {
                assert_shows(&seen, text);
            }
            let (buffer, mut targets) = drawn(&scene, width, height);
            targets.retain(|(_, action)| matches!(action, Action::Click(_)));
            let areas: Vec<Rect> = targets.iter().map(|(area, _)| *area).collect();
            assert_eq!(areas.len(), 81);
            for area in &areas {
                assert_eq!(area.intersection(buffer.area), *area, "{width}×{height}");
                assert_eq!(areas.iter().filter(|other| other.intersects(*area)).count(), 1);
            }
        }
    }
}

#[test]
fn without_colour_just_the_three_boards_in_a_row_are_reversed() {
    let (mut buffer, targets) = drawn(&Ada::after_ultimate(THREE_IN_A_ROW).scene(), 80, 24);
    draw::remove_colour(&mut buffer);
    for (area, action) in targets {
        let Action::Click(square) = action else { continue };
        let is_reversed = buffer[area.as_position()].modifier.contains(Modifier::REVERSED);
        assert_eq!(is_reversed, (3..6).contains(&square.col()), "{square}");
    }
}
