//! Series, rooms and clocks, one short story each.

use ttt_protocol::Mark;
use ttt_protocol::internal::{AnyLevel, AnyMessage, AnyMoves, AnyPosition, AnyStart, ByMark};
use ttt_protocol::strategy::Level;
use ttt_protocol::wire::{
    ClientMessage, Code, GameId, Inbox, Kind, Points, Problem, Profile, RematchRequest, Seat, Seek,
    ServerMessage, Status, Variant,
};

use super::support::{
    GAME, RESUME, error, game_over, seek, start, start_against_bob, unconnected, welcome,
    welcome_with_features,
};
use crate::online::{Goal, Rematch, Session, SessionEvent, Stage};

const OTHER_GAME: GameId = GameId(3);

fn seek_with(change: impl FnOnce(&mut Seek)) -> Seek {
    let mut seek = Seek::default();
    change(&mut seek);
    seek
}

fn in_the_kitchen() -> Seek {
    seek_with(|seek| seek.room = Some("kitchen".into()))
}

fn start_with(change: impl FnOnce(&mut AnyStart)) -> AnyMessage {
    let mut start = start_against_bob();
    change(&mut start);
    AnyMessage::Start(start)
}

fn game_over_in_a_series() -> AnyMessage {
    let AnyMessage::GameOver(mut over) = game_over() else { unreachable!() };
    over.score = Some([2, 0].map(Points::from_halves));
    AnyMessage::GameOver(over)
}

fn news(status: Status) -> AnyMessage {
    ServerMessage::opponent(GAME, status).into()
}

fn position(game: GameId) -> AnyMessage {
    let players =
        ByMark { x: "cy", o: "di" }.map(|name| Profile::new(name.into(), Kind::Human, None));
    AnyMessage::Position(AnyPosition::new(game, players, AnyMoves::none(Variant::Classic), None))
}

fn inbox_with_request(game: GameId) -> AnyMessage {
    let request = RematchRequest::new(game, Mark::X, "cy".into(), Variant::Classic);
    ServerMessage::Inbox(Inbox::new("ada".into(), Vec::new(), vec![request], Vec::new())).into()
}

impl Session {
    /// After one game of a series with the opponent that `start` names.
    fn between_games(goal: Goal, start: AnyMessage) -> Self {
        Self::seeking(goal, in_the_kitchen()).having_heard([start, game_over_in_a_series()])
    }

    fn of_a_friend() -> Self {
        Self::between_games(Goal::Person, start())
    }

    fn rematch(&self) -> Rematch {
        let Stage::Over(_, rematch) = self.stage() else { panic!("no game is over") };
        rematch
    }

    fn drop_and_return_with_features(&mut self, seats: &[Seat]) {
        self.on_connection_lost(String::new());
        self.on_reconnected(&welcome_with_features(seats)).unwrap();
    }
}

#[test]
fn a_seek_that_needs_more_than_the_server_has_is_not_sent() {
    for (seek, flag) in [
        (seek_with(|seek| seek.move_ms = Some(3_000)), "--clock"),
        (seek_with(|seek| seek.opponent = Some("bob".into())), "--vs"),
        (seek_with(|seek| seek.at_once = Some(2)), "--at-once"),
    ] {
        let at_first = Session::new(Goal::Person, seek.clone(), &welcome(&[])).err().unwrap();
        assert!(at_first.to_string().contains(&format!("too old for {flag}")), "{at_first}");

        let mut session = Session::seeking(Goal::Person, seek).having_heard([]);
        session.on_connection_lost(String::new());
        assert_eq!(session.on_reconnected(&welcome(&[])), Err(at_first));
        assert_eq!(session.sent(), []);
    }
}

#[test]
fn a_friend_can_be_asked_after_leaving_and_after_a_lost_connection() {
    let mut session = Session::of_a_friend();
    session.hear(news(Status::Left));
    session.drop_and_return_with_features(&[]);
    assert_eq!((session.rematch(), session.sent()), (Rematch::Possible, vec![]));
    session.ask_for_rematch();
    assert_eq!(session.sent(), [ClientMessage::standing_rematch(GAME)]);
}

#[test]
fn a_request_to_a_friend_stands_until_the_series_lapses() {
    let mut session = Session::of_a_friend();
    session.ask_for_rematch();
    for (message, rematch) in [
        (news(Status::Left), Rematch::Standing),
        (news(Status::Back), Rematch::WeAsked),
        (error(Code::UnknownGame), Rematch::Off),
        (news(Status::Left), Rematch::Off),
    ] {
        session.hear(message);
        assert_eq!(session.rematch(), rematch);
    }
}

#[test]
fn a_request_is_sent_again_unless_its_game_has_started() {
    let request = ClientMessage::standing_rematch(GAME);
    let next = Seat::new(GameId(8), Mark::O, false, Variant::Classic);
    for (seats, sent) in
        [(vec![], request), (vec![next], ClientMessage::resume(next.game, next.me))]
    {
        let mut session = Session::of_a_friend();
        session.ask_for_rematch();
        session.drop_and_return_with_features(&seats);
        assert_eq!(session.sent(), [sent]);
    }
}

#[test]
fn a_series_ends_with_a_server_that_keeps_none() {
    let mut session = Session::of_a_friend();
    session.ask_for_rematch();
    session.drop_and_return(&[]);
    assert_eq!((session.rematch(), session.sent()), (Rematch::Off, vec![]));
}

#[test]
fn a_resignation_that_crossed_the_end_does_not_end_a_request() {
    let mut session = Session::seeking(Goal::Person, Seek::default()).having_heard([start()]);
    session.resign(GAME);
    session.hear(game_over_in_a_series());
    session.ask_for_rematch();
    assert_eq!(session.sent()[1..], [ClientMessage::Ping, ClientMessage::standing_rematch(GAME)]);
    session.hear(error(Code::UnknownGame));
    session.hear(ServerMessage::Pong);
    assert_eq!(session.rematch(), Rematch::WeAsked);
    session.hear(error(Code::UnknownGame));
    assert_eq!(session.rematch(), Rematch::Off);
}

#[test]
fn leaving_ends_a_request_to_a_bot_and_a_scripts_request() {
    let against_a_bot = start_with(|start| start.opponent.kind = Kind::Bot);
    for (goal, start) in [(Goal::Person, against_a_bot), (Goal::Script, start())] {
        let mut session = Session::between_games(goal, start);
        session.ask_for_rematch();
        session.hear(news(Status::Left));
        assert_eq!(session.told(), [SessionEvent::Rematch(Rematch::Off)]);
    }
}

#[test]
fn a_request_that_comes_before_its_games_result_is_not_lost() {
    let mut session = Session::seeking(Goal::Person, Seek::default()).having_heard([start()]);
    session.drop_and_return_with_features(&[]);
    session.hear(news(Status::WantsRematch));
    assert_eq!(session.sent(), [RESUME, ClientMessage::inbox()]);
    session.hear(game_over_in_a_series());
    session.hear(inbox_with_request(GAME));
    assert_eq!((session.rematch(), session.earlier_request()), (Rematch::TheyAsked, None));
}

#[test]
fn an_earlier_opponent_is_played_in_place_of_the_seek_or_else_the_seek_goes_on() {
    let mut session = Session::seeking(Goal::Person, Seek::default()).having_heard([]);
    session.hear(inbox_with_request(OTHER_GAME));
    assert_eq!(
        session.told(),
        [SessionEvent::EarlierRequest { name: "cy".into(), variant: Variant::Classic }]
    );
    session.accept_earlier_request();
    assert_eq!(session.sent(), [ClientMessage::Cancel]);
    session.hear(ServerMessage::Cancelled);
    assert_eq!(session.sent(), [ClientMessage::rematch(OTHER_GAME)]);

    session.hear(ServerMessage::opponent(OTHER_GAME, Status::Left));
    session.hear(ServerMessage::Cancelled);
    assert_eq!(session.sent(), [ClientMessage::Cancel, seek()]);
}

#[test]
fn the_house_is_asked_for_a_rematch_and_sought_with_the_same_clock_if_that_is_refused() {
    let with_a_clock = seek_with(|seek| seek.move_ms = Some(3_000));
    let start = start_with(|start| start.set_house_level(AnyLevel::First));
    let heard = [start, game_over_in_a_series(), news(Status::Left)];
    let mut session = Session::seeking(Goal::Person, with_a_clock).having_heard(heard);
    session.ask_for_rematch();
    assert_eq!(session.sent(), [ClientMessage::rematch(GAME)]);
    session.hear(error(Code::UnknownGame));
    let [ClientMessage::Seek(seek)] = &session.sent()[..] else { panic!("no seek") };
    assert_eq!(
        (seek.house, seek.me, seek.move_ms),
        (Some(Level::First), Some(Mark::O), Some(3_000))
    );
}

#[test]
fn seeking_somebody_else_gives_the_room_up_even_if_the_connection_is_lost() {
    let mut session = Session::of_a_friend();
    session.seek_anyone();
    assert_eq!(session.sent(), [ClientMessage::Cancel]);
    session.drop_and_return_with_features(&[]);
    session.hear(ServerMessage::Cancelled);
    assert_eq!(session.sent(), [ClientMessage::Cancel, ClientMessage::Seek(in_the_kitchen())]);
}

#[test]
fn a_third_visitor_watches_until_a_seat_is_free() {
    let mut session = Session::seeking(Goal::Person, in_the_kitchen()).having_heard([]);
    let watched = |session: &Session| session.watched_game().map(|game| game.id);
    for (game, message) in [
        (GameId(1), ServerMessage::occupied(GameId(1), None)),
        (GameId(2), ServerMessage::next_game(GameId(2))),
    ] {
        session.hear(message);
        assert_eq!(session.sent(), [ClientMessage::watch(game)]);
        session.hear(position(game));
        assert_eq!(watched(&session), Some(game));
    }
    session.hear(start());
    session.hear(position(GameId(2)));
    session.hear(ServerMessage::next_game(GameId(3)));
    assert_eq!((watched(&session), session.sent()), (None, vec![]));
}

#[test]
fn a_watch_that_is_refused_leaves_the_seek_alone() {
    let heard = [ServerMessage::Waiting, ServerMessage::occupied(OTHER_GAME, None)].map(Into::into);
    let mut session = Session::seeking(Goal::Person, in_the_kitchen()).having_heard(heard);
    session.hear(ServerMessage::Error(Problem::new(Code::Limit, "why").about(OTHER_GAME)));
    assert!(session.is_seeking());
    assert_eq!((session.told(), session.sent()), (vec![], vec![]));
}

#[test]
fn a_bot_watches_nothing_and_a_person_not_their_own_game() {
    for (goal, me) in [(Goal::OneOpponent, None), (Goal::Person, Some(Mark::X))] {
        let mut session = Session::seeking(goal, in_the_kitchen()).having_heard([]);
        session.hear(ServerMessage::occupied(GAME, me));
        assert_eq!(session.sent(), []);
    }
}

#[test]
fn a_full_bot_declines_a_rematch_and_stands_by_again() {
    let one_at_once = seek_with(|seek| seek.at_once = Some(1));
    let wish = |game| ServerMessage::opponent(GameId(game), Status::WantsRematch);
    let mut session = Session::seeking(Goal::Stay, one_at_once);
    let standby = session.sent();

    // The first has not started yet when the second asks.
    session.hear(wish(1));
    assert_eq!(session.sent(), [ClientMessage::rematch(GameId(1)), ClientMessage::Ping]);
    for heard in [vec![], vec![start(), ServerMessage::Pong.into()]] {
        session = session.having_heard(heard);
        session.hear(wish(2));
        assert_eq!(session.sent(), [ClientMessage::Cancel]);
        session.hear(ServerMessage::Cancelled);
        assert_eq!(session.sent(), standby);
    }
    session.hear(game_over());
    session.hear(wish(2));
    assert_eq!(session.sent()[0], ClientMessage::rematch(GameId(2)));
}

#[test]
fn a_bot_that_has_gone_on_keeps_nobody_waiting() {
    let heard =
        [start(), game_over_in_a_series(), news(Status::Left), ServerMessage::Waiting.into()];
    let mut session = Session::seeking(Goal::Games(2), Seek::default()).having_heard(heard);
    session.hear(news(Status::WantsRematch));
    session.hear(ServerMessage::Cancelled);
    assert_eq!(session.sent(), [ClientMessage::Cancel, seek()]);
}

#[test]
fn a_seat_is_taken_up_under_a_name_that_was_changed_elsewhere() {
    let mut session = Session::seeking(Goal::Person, Seek::default()).having_heard([]);
    let mut welcome = welcome_with_features(&unconnected());
    welcome.name = "Ada L.".into();
    session.on_connection_lost(String::new());
    session.on_reconnected(&welcome).unwrap();
    session.hear(start());
    assert_eq!(session.sent(), [RESUME]);
    assert_eq!(session.name(), "Ada L.");
}

#[test]
fn a_request_that_crossed_a_leaving_never_makes_two_games() {
    let heard = [start(), game_over_in_a_series(), news(Status::WantsRematch)];
    let mut session = Session::seeking(Goal::Games(3), Seek::default()).having_heard(heard);
    session.hear(news(Status::Left));
    session.hear(start_with(|start| start.game = GameId(8)));
    session.hear(ServerMessage::Cancelled);
    assert_eq!(session.sent(), [ClientMessage::Cancel]);
}
