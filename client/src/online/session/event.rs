//! What a session tells its front end.

use std::sync::Arc;
use std::time::Instant;

use ttt_protocol::Mark;
use ttt_protocol::internal::{AnyBoard, AnyMoves, ByMark, Ending, Turn};
use ttt_protocol::wire::{Entry, GameId, Points, Profile, Variant};

#[derive(Clone, Debug, PartialEq)]
pub enum SessionEvent {
    /// Nobody fits the seek yet.
    Waiting,
    /// Others have the room, and their game is watched until this client's own starts.
    Watching {
        game: GameId,
        players: ByMark<Profile>,
    },
    /// The watched game, an earlier request or the tournament stands differently. A screen must
    /// draw it anew.
    Changed,
    /// The tournament has been joined, or one of its rounds has ended.
    Entry(Entry),
    /// A game begins. One that goes on after a lost connection starts again, with `is_resumed`.
    Started {
        game: GameId,
        me: Mark,
        opponent: Profile,
        board: AnyBoard,
        is_resumed: bool,
    },
    YourTurn(OpenTurn),
    OpponentAway,
    OpponentBack,
    OpponentRenamed {
        old: Arc<str>,
        new: Arc<str>,
    },
    Ended {
        result: GameResult,
        rematch: Rematch,
    },
    /// A game goes on without this client, or the server has forgotten it.
    Abandoned {
        game: GameId,
        why: String,
    },
    /// The rematch of the last game stands differently, by no command of the front end.
    Rematch(Rematch),
    /// An opponent from before the last game asks to play again.
    EarlierRequest {
        name: Arc<str>,
        variant: Variant,
    },
    /// The connection is lost, and no turn is open until it is back.
    Reconnecting {
        cause: String,
    },
    Reconnected,
    /// The server has refused something, and play goes on.
    Warning(String),
    /// A bot has played all that it was to play, or an entrant is through with its tournament.
    GoalReached,
}

/// A turn that the server waits for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OpenTurn {
    pub game: GameId,
    pub turn: Turn,
    /// When the turn's time began to run.
    pub since: Instant,
}

/// How one of the client's own games ended.
#[derive(Clone, Debug, PartialEq)]
pub struct GameResult {
    pub game: GameId,
    pub me: Mark,
    pub opponent: Profile,
    pub moves: AnyMoves,
    pub ending: Ending,
    /// The series with this game, where the server keeps one.
    pub score: Option<ByMark<Points>>,
    /// The `game_over` message as it came, with any fields of a later server.
    pub line: String,
}

/// How the rematch of a finished game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rematch {
    /// Either side may ask.
    Possible,
    TheyAsked,
    /// A game starts, or the rematch turns out to be off.
    WeAsked,
    /// This side has asked, and the request stands though the other person has left.
    Standing,
    Off,
}

impl Rematch {
    pub fn can_be_asked_for(self) -> bool {
        matches!(self, Self::Possible | Self::TheyAsked)
    }

    /// Whether this side has asked, so that a game may start at any moment.
    pub fn awaits_answer(self) -> bool {
        matches!(self, Self::WeAsked | Self::Standing)
    }
}
