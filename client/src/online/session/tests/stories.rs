//! The races between a client and its server, one short story each.

use std::time::{Duration, Instant};

use ttt_protocol::internal::{AnyLevel, AnyMessage};
use ttt_protocol::strategy::Level;
use ttt_protocol::wire::{
    ClientMessage, Code, Invitation, Problem, Seat, Seek, ServerMessage, Status, Variant,
};
use ttt_protocol::{Board, Mark, Square};

use super::support::{
    GAME, RESUME, error, game_over, seek, start, start_against_bob, unconnected, welcome,
};
use crate::online::{Goal, Rematch, Session, SessionEvent, Stage};

#[test]
fn a_turn_is_answered_once_and_only_on_its_own_connection() {
    let invitation = Invitation::new(GAME, Board::EMPTY, Duration::from_secs(1)).unwrap();
    let mut session = Session::after([start()]);
    session.hear(ServerMessage::Invitation(invitation));
    let [SessionEvent::YourTurn(turn)] = session.told()[..] else { panic!("no turn") };
    session.drop_and_return(&unconnected());
    session.play(&turn, Square::ALL[0].into(), Instant::now());
    assert_eq!(session.sent(), [RESUME]);

    session.hear(ServerMessage::Invitation(invitation));
    session.play(&turn, Square::ALL[1].into(), Instant::now());
    session.play(&turn, Square::ALL[2].into(), Instant::now());
    assert_eq!(session.sent(), [invitation.answer(Square::ALL[1])]);
}

#[test]
fn a_start_that_was_lost_is_found_among_the_seats() {
    let mut session = Session::after([]);
    session.drop_and_return(&unconnected());
    session.hear(start());
    assert_eq!(session.sent(), [RESUME]);
}

#[test]
fn a_seat_that_cannot_be_had_leads_back_to_the_seek() {
    for answer in [error(Code::UnknownGame), error(Code::Limit), game_over()] {
        let mut session = Session::after([]);
        session.drop_and_return(&unconnected());
        session.hear(answer);
        assert_eq!(session.sent(), [RESUME, seek()]);
        assert_eq!(session.told().last(), Some(&SessionEvent::Reconnected));
    }
}

#[test]
fn a_seat_that_is_in_use_is_left_alone() {
    let mut session = Session::after([]);
    session.drop_and_return(&[Seat::new(GAME, Mark::X, true, Variant::Classic)]);
    assert_eq!(session.sent(), [seek()]);
}

#[test]
fn a_bot_that_stays_takes_up_a_seat_and_stands_by_too() {
    let mut standby = Seek::default();
    standby.standby = Some(true);
    let mut session = Session::new(Goal::Stay, Seek::default(), &welcome(&unconnected())).unwrap();
    session.hear(start());
    assert_eq!(session.sent(), [RESUME, ClientMessage::Seek(standby)]);
}

#[test]
fn a_changed_seek_never_makes_two_games() {
    for (crossing, then) in [(Some(start()), None), (None, Some(seek()))] {
        let mut session = Session::after([]);
        session.seek_anyone();
        assert_eq!(session.sent(), [ClientMessage::Cancel]);
        for message in crossing.into_iter().chain([ServerMessage::Cancelled.into()]) {
            session.hear(message);
        }
        assert_eq!(session.sent(), Vec::from_iter(then));
    }
}

#[test]
fn a_refused_seek_is_an_error() {
    let refusal = ServerMessage::Error(Problem::new(Code::Limit, "the server is full"));
    let heard = Session::after([]).on_message(refusal.into(), String::new(), Instant::now());
    assert_eq!(heard.unwrap_err().code, Code::Limit);
}

#[test]
fn a_limit_that_comes_after_the_seek_was_answered_is_only_a_warning() {
    let mut session = Session::with_goal_after(Goal::Stay, [ServerMessage::Waiting.into()]);
    session.hear(ServerMessage::Error(Problem::new(Code::Limit, "too much was left unread")));
    assert_eq!(session.told(), [SessionEvent::Warning("too much was left unread".into())]);
}

#[test]
fn a_resignation_survives_the_connection() {
    let mut session = Session::after([start()]);
    session.resign(GAME);
    session.drop_and_return(&unconnected());
    assert_eq!(session.sent(), [RESUME, ClientMessage::resign(GAME)]);
}

#[test]
fn a_game_that_starts_while_leaving_is_resigned() {
    let mut session = Session::after([]);
    session.leave();
    session.hear(start());
    session.hear(ServerMessage::Cancelled);
    assert_eq!(session.sent(), [ClientMessage::Cancel, ClientMessage::resign(GAME)]);
    assert!(!session.has_left());
    session.hear(game_over());
    assert!(session.has_left());
}

#[test]
fn a_game_that_is_replaced_or_forgotten_is_given_up() {
    for code in [Code::Replaced, Code::UnknownGame] {
        let mut session = Session::after([start()]);
        session.hear(error(code));
        assert_eq!(session.told(), [SessionEvent::Abandoned { game: GAME, why: "why".into() }]);
        session.leave();
        session.hear(ServerMessage::Cancelled);
        assert!(session.has_left());
    }
}

#[test]
fn an_offered_rematch_never_leaves_anyone_waiting() {
    let stories: [fn(&mut Session); 3] = [
        |session| session.drop_and_return(&[]),
        |session| {
            session.ask_for_rematch();
            session.hear(error(Code::Limit));
        },
        |session| {
            session.ask_for_rematch();
            session.drop_and_return(&[]);
        },
    ];
    for story in stories {
        let mut session = Session::after([start(), game_over()]);
        story(&mut session);
        let told = session.told();
        assert_eq!(
            told.iter().filter(|event| **event == SessionEvent::Rematch(Rematch::Off)).count(),
            1
        );
    }
}

#[test]
fn a_game_that_ended_meanwhile_offers_no_rematch() {
    let mut session = Session::after([start()]);
    session.drop_and_return(&[]);
    session.hear(game_over());
    assert!(matches!(
        session.told().last(),
        Some(SessionEvent::Ended { rematch: Rematch::Off, .. })
    ));
}

#[test]
fn a_game_that_ends_before_a_cancel_arrives_offers_no_rematch() {
    let mut session = Session::after([]);
    session.seek_anyone();
    session.hear(start());
    session.hear(game_over());
    assert!(matches!(session.stage(), Stage::Over(_, Rematch::Off)));
}

#[test]
fn a_move_that_crossed_the_end_does_not_spoil_the_rematch() {
    let mut session = Session::after([start(), game_over()]);
    session.ask_for_rematch();
    session.hear(error(Code::UnknownGame));
    assert!(matches!(session.stage(), Stage::Over(_, Rematch::WeAsked)));
}

#[test]
fn the_house_plays_again_after_its_offer_or_the_connection_has_gone() {
    let mut start = start_against_bob();
    start.set_house_level(AnyLevel::First);
    let mut session = Session::after([AnyMessage::Start(start), game_over()]);
    session.hear(ServerMessage::opponent(GAME, Status::Left));
    session.drop_and_return(&[]);
    session.ask_for_rematch();
    let [ClientMessage::Seek(seek)] = &session.sent()[..] else { panic!("no seek") };
    assert_eq!((seek.house, seek.me), (Some(Level::First), Some(Mark::O)));
}

#[test]
fn a_bot_waits_for_a_persons_rematch_before_it_goes_on() {
    let left = || ServerMessage::opponent(GAME, Status::Left);
    let mut series = Session::with_goal_after(Goal::Games(2), [start()]);
    series.hear(game_over());
    assert_eq!(series.sent(), []);
    series.hear(left());
    assert_eq!(series.sent(), [seek()]);

    let mut single = Session::with_goal_after(Goal::OneOpponent, [start(), game_over()]);
    single.hear(ServerMessage::opponent(GAME, Status::WantsRematch));
    assert_eq!(single.sent(), [ClientMessage::rematch(GAME)]);
    single.hear(left());
    assert_eq!(single.told().last(), Some(&SessionEvent::GoalReached));
}
