//! The races between a client and its server, one short story each.

use ttt_protocol::internal::Ending;
use ttt_protocol::wire::{Profile, Reason};
use ttt_protocol::{Board, Moves};

use super::*;

const GAME: GameId = GameId(7);
const RESUME: ClientMessage = ClientMessage::resume(GAME, Mark::X);

fn start() -> ServerMessage {
    ServerMessage::Start(Start::new(
        GAME,
        Mark::X,
        Profile::new("bob".into(), Kind::Human, None),
        Board::EMPTY,
    ))
}

fn game_over() -> ServerMessage {
    let ending = Ending { winner: Some(Mark::X), reason: Reason::Resigned };
    ServerMessage::GameOver(GameOver::new(GAME, Moves::NONE, ending))
}

fn error(code: Code) -> ServerMessage {
    ServerMessage::Error(Problem::new(code, "why").about(GAME))
}

fn seek() -> ClientMessage {
    ClientMessage::Seek(Seek::default())
}

fn unconnected() -> [Seat; 1] {
    [Seat::new(GAME, Mark::X, false)]
}

impl Ledger {
    /// One that has sought, and then heard `messages`.
    fn after(messages: impl IntoIterator<Item = ServerMessage>) -> Self {
        let mut ledger = Self::new(Kind::Bot);
        ledger.seek(Seek::default());
        messages.into_iter().for_each(|message| ledger.hear(message));
        ledger.outgoing.clear();
        ledger.events.clear();
        ledger
    }

    fn hear(&mut self, message: ServerMessage) {
        self.receive(message, String::new()).unwrap();
    }

    fn sent(&mut self) -> Vec<ClientMessage> {
        mem::take(&mut self.outgoing)
    }

    fn drop_and_return(&mut self, seats: &[Seat]) {
        self.lose_connection(String::new());
        self.reconnect(seats);
    }
}

#[test]
fn an_invitation_is_answered_once_and_only_on_its_own_connection() {
    let invitation = Invitation::new(GAME, Board::EMPTY, std::time::Duration::ZERO).unwrap();
    let mut ledger = Ledger::after([start(), ServerMessage::Invitation(invitation)]);
    ledger.drop_and_return(&unconnected());
    ledger.play(&invitation, Square::ALL[0]);
    assert_eq!(ledger.sent(), [RESUME]);

    ledger.hear(ServerMessage::Invitation(invitation));
    ledger.play(&invitation, Square::ALL[1]);
    ledger.play(&invitation, Square::ALL[2]);
    assert_eq!(ledger.sent(), [invitation.answer(Square::ALL[1])]);
}

#[test]
fn a_start_that_was_lost_is_found_among_the_seats() {
    let mut ledger = Ledger::after([]);
    ledger.drop_and_return(&unconnected());
    ledger.hear(start());
    assert_eq!(ledger.sent(), [RESUME]);
}

#[test]
fn a_seat_that_cannot_be_had_leads_back_to_the_seek() {
    for answer in [error(Code::UnknownGame), game_over()] {
        let mut ledger = Ledger::after([]);
        ledger.drop_and_return(&unconnected());
        ledger.hear(answer);
        assert_eq!(ledger.sent(), [RESUME, seek()]);
        assert_eq!(ledger.events.back(), Some(&Event::Reconnected));
    }
}

#[test]
fn a_seat_that_is_in_use_is_left_alone() {
    let mut ledger = Ledger::after([]);
    ledger.drop_and_return(&[Seat::new(GAME, Mark::X, true)]);
    assert_eq!(ledger.sent(), [seek()]);
}

#[test]
fn a_resident_takes_up_a_seat_and_stands_by_too() {
    let mut standby = Seek::default();
    standby.standby = Some(true);
    let mut ledger = Ledger::new(Kind::Bot);
    ledger.take_up_or_seek(&unconnected(), standby.clone());
    ledger.hear(start());
    assert_eq!(ledger.sent(), [RESUME, ClientMessage::Seek(standby)]);
}

#[test]
fn a_changed_seek_never_makes_two_games() {
    for (crossing, then) in [(Some(start()), None), (None, Some(seek()))] {
        let mut ledger = Ledger::after([]);
        ledger.seek(Seek::default());
        assert_eq!(ledger.sent(), [ClientMessage::Cancel]);
        crossing.into_iter().chain([ServerMessage::Cancelled]).for_each(|heard| ledger.hear(heard));
        assert_eq!(ledger.sent(), Vec::from_iter(then));
    }
}

#[test]
fn a_resignation_survives_the_connection() {
    let mut ledger = Ledger::after([start()]);
    ledger.resign(GAME);
    ledger.drop_and_return(&unconnected());
    assert_eq!(ledger.sent(), [RESUME, ClientMessage::resign(GAME)]);
}

#[test]
fn a_game_that_is_replaced_or_forgotten_is_given_up() {
    for code in [Code::Replaced, Code::UnknownGame] {
        let mut ledger = Ledger::after([start()]);
        ledger.hear(error(code));
        assert_eq!(ledger.events, [Event::Abandoned { game: GAME, why: "why".into() }]);
        assert!(ledger.is_settled());
    }
}

#[test]
fn an_offered_rematch_never_leaves_anyone_waiting() {
    let left = Event::Message(ServerMessage::opponent(GAME, Status::Left));
    let stories: [fn(&mut Ledger); 3] = [
        |ledger| ledger.lose_connection(String::new()),
        |ledger| {
            ledger.rematch(GAME);
            ledger.hear(error(Code::Limit));
        },
        |ledger| {
            ledger.rematch(GAME);
            ledger.drop_and_return(&[]);
        },
    ];
    for story in stories {
        let mut ledger = Ledger::after([start(), game_over()]);
        story(&mut ledger);
        assert_eq!(ledger.events.iter().filter(|event| **event == left).count(), 1);
    }
}

#[test]
fn a_game_that_ended_meanwhile_offers_no_rematch() {
    let mut ledger = Ledger::after([start()]);
    ledger.drop_and_return(&[]);
    ledger.hear(game_over());
    assert!(matches!(ledger.events.back(), Some(Event::Ended { rematch: false, .. })));
}

#[test]
fn a_move_that_crossed_the_end_does_not_spoil_the_rematch() {
    let mut ledger = Ledger::after([start(), game_over()]);
    ledger.rematch(GAME);
    ledger.hear(error(Code::UnknownGame));
    assert_eq!(ledger.asked_rematch, Some(GAME));
}
