//! A name that plays both games, one short story each.

use ttt_protocol::Mark;
use ttt_protocol::internal::{
    AnyBoard, AnyGameOver, AnyLevel, AnyMessage, AnyMoves, Ending, VARIANTS,
};
use ttt_protocol::wire::{
    ClientMessage, Code, GameId, Inbox, Problem, Reason, RematchRequest, Seat, Seek, ServerMessage,
    Variant,
};

use super::support::{GAME, RESUME, error, start_against_bob, welcome_with_ultimate};
use crate::online::{Goal, Rematch, Session, SessionEvent, Stage};

const RESIGNED: Ending = Ending { winner: Some(Mark::X), reason: Reason::Resigned };

fn session(goal: Goal, variant: Variant, seats: &[Seat]) -> Session {
    let mut seek = Seek::default();
    seek.variant = Some(variant);
    Session::new(goal, seek, &welcome_with_ultimate(seats)).unwrap()
}

fn free_seat(variant: Variant) -> [Seat; 1] {
    [Seat::new(GAME, Mark::X, false, variant)]
}

fn drop_and_return(session: &mut Session, seats: &[Seat]) {
    session.on_connection_lost(String::new());
    session.on_reconnected(&welcome_with_ultimate(seats)).unwrap();
}

fn house_is_busy() -> ServerMessage {
    ServerMessage::Error(Problem::new(Code::Limit, "busy"))
}

#[test]
fn only_a_seat_of_the_sought_game_is_taken_up() {
    for goal in [Goal::Person, Goal::Stay] {
        for sought in VARIANTS {
            for listed in VARIANTS {
                let mut at_first = session(goal, sought, &free_seat(listed));
                let mut later = session(goal, sought, &[]);
                drop_and_return(&mut later, &free_seat(listed));
                assert_eq!(at_first.sent().contains(&RESUME), sought == listed);
                assert_eq!(later.sent().contains(&RESUME), sought == listed);
            }
        }
    }
}

#[test]
fn a_person_is_told_how_to_get_back_to_the_other_game() {
    let told = session(Goal::Person, Variant::Classic, &free_seat(Variant::Ultimate)).told();
    let [SessionEvent::Warning(advice)] = &told[..] else { panic!("{told:?}") };
    assert!(advice.contains("game 7") && advice.contains("--variant ultimate"), "{advice}");
}

#[test]
fn a_lost_start_is_found_after_accepting_a_request_for_the_other_game() {
    let request = RematchRequest::new(GameId(3), Mark::O, "cy".into(), Variant::Ultimate);
    let inbox = Inbox::new("ada".into(), Vec::new(), vec![request], Vec::new());
    let mut session = session(Goal::Person, Variant::Classic, &[]);
    session.hear(ServerMessage::Inbox(inbox));
    session.accept_earlier_request();
    drop_and_return(&mut session, &free_seat(Variant::Ultimate));
    assert_eq!(session.sent(), [RESUME]);
}

#[test]
fn a_bot_agrees_only_to_a_rematch_of_its_own_game() {
    for (wanted, answer) in [
        (Variant::Ultimate, ClientMessage::rematch(GAME)),
        (Variant::Classic, ClientMessage::Cancel),
    ] {
        let mut bot = session(Goal::Stay, Variant::Ultimate, &[]).having_heard([]);
        bot.hear(ServerMessage::opponent_wants_rematch(GAME, wanted));
        assert_eq!(bot.sent(), [answer]);
    }
}

#[test]
fn a_person_waits_on_when_the_house_is_busy() {
    let mut session = session(Goal::Person, Variant::Ultimate, &[]);
    let usual = session.sent();
    session.hear(ServerMessage::Waiting);
    session.seek_house(AnyLevel::Hard);
    session = session.having_heard([ServerMessage::Cancelled.into()]);
    session.hear(house_is_busy());
    assert_eq!(session.told(), [SessionEvent::Warning("busy".into())]);
    assert_eq!(session.sent(), usual);
}

#[test]
fn a_rematch_for_which_the_house_is_too_busy_can_be_asked_for_again() {
    let variant = Variant::Ultimate;
    let mut start = start_against_bob();
    start.board = AnyBoard::empty(variant);
    start.set_house_level(AnyLevel::Hard);
    let over = AnyGameOver::new(GAME, AnyMoves::none(variant), RESIGNED);
    let mut session = session(Goal::Person, variant, &[])
        .having_heard([AnyMessage::Start(start), AnyMessage::GameOver(over)]);
    session.ask_for_rematch();
    session = session.having_heard([error(Code::Limit), house_is_busy().into()]);
    assert!(matches!(session.stage(), Stage::Over(_, Rematch::Possible)));

    session.ask_for_rematch();
    let [ClientMessage::Seek(seek)] = &session.sent()[..] else { panic!("no seek") };
    assert_eq!((seek.variant, seek.house_level()), (Some(variant), Some(AnyLevel::Hard)));
}
