//! What the stories are told with: a session, and the test in the server's place.

use std::iter;
use std::time::Instant;

use ttt_protocol::Mark;
use ttt_protocol::internal::{AnyBoard, AnyGameOver, AnyMessage, AnyMoves, AnyStart, Ending};
use ttt_protocol::wire::{
    ClientMessage, Code, Feature, GameId, Kind, Problem, Profile, Reason, Seat, Seek,
    ServerMessage, Variant, Welcome,
};

use crate::online::{Goal, Session, SessionEvent};

pub const GAME: GameId = GameId(7);
pub const RESUME: ClientMessage = ClientMessage::resume(GAME, Mark::X);

pub fn start_against_bob() -> AnyStart {
    AnyStart::new(
        GAME,
        Mark::X,
        Profile::new("bob".into(), Kind::Human, None),
        AnyBoard::empty(Variant::Classic),
    )
}

pub fn start() -> AnyMessage {
    AnyMessage::Start(start_against_bob())
}

pub fn game_over() -> AnyMessage {
    let ending = Ending { winner: Some(Mark::X), reason: Reason::Resigned };
    AnyMessage::GameOver(AnyGameOver::new(GAME, AnyMoves::none(Variant::Classic), ending))
}

pub fn error(code: Code) -> AnyMessage {
    ServerMessage::Error(Problem::new(code, "why").about(GAME)).into()
}

pub fn seek() -> ClientMessage {
    ClientMessage::Seek(Seek::default())
}

/// That of the first release's server.
pub fn welcome(seats: &[Seat]) -> Welcome {
    Welcome::new("ada".into(), seats.into(), Vec::new())
}

pub fn welcome_with_features(seats: &[Seat]) -> Welcome {
    let features = vec![Feature::Clock, Feature::Opponent, Feature::Rename, Feature::Series];
    Welcome::new("ada".into(), seats.into(), features)
}

pub fn welcome_with_ultimate(seats: &[Seat]) -> Welcome {
    let mut welcome = welcome_with_features(seats);
    welcome.features.push(Feature::Ultimate);
    welcome
}

pub fn unconnected() -> [Seat; 1] {
    [Seat::new(GAME, Mark::X, false, Variant::Classic)]
}

impl Session {
    /// A person's, which has sought and then heard `messages`.
    pub(super) fn after(messages: impl IntoIterator<Item = AnyMessage>) -> Self {
        Self::with_goal_after(Goal::Person, messages)
    }

    pub(super) fn with_goal_after(
        goal: Goal,
        messages: impl IntoIterator<Item = AnyMessage>,
    ) -> Self {
        Self::new(goal, Seek::default(), &welcome(&[])).unwrap().having_heard(messages)
    }

    /// On a server with every feature.
    pub(super) fn seeking(goal: Goal, seek: Seek) -> Self {
        Self::new(goal, seek, &welcome_with_features(&[])).unwrap()
    }

    pub(super) fn having_heard(mut self, messages: impl IntoIterator<Item = AnyMessage>) -> Self {
        for message in messages {
            self.hear(message);
        }
        self.sent();
        self.told();
        self
    }

    pub(super) fn hear(&mut self, message: impl Into<AnyMessage>) {
        self.on_message(message.into(), String::new(), Instant::now()).unwrap();
    }

    pub(super) fn sent(&mut self) -> Vec<ClientMessage> {
        self.take_outgoing().collect()
    }

    pub(super) fn told(&mut self) -> Vec<SessionEvent> {
        iter::from_fn(|| self.next_event()).collect()
    }

    pub(super) fn drop_and_return(&mut self, seats: &[Seat]) {
        self.on_connection_lost(String::new());
        self.on_reconnected(&welcome(seats)).unwrap();
    }
}
