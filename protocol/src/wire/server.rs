//! What a server says.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::client::{ClientMessage, Move};
use super::lists::{PlayerDetails, Standing};
use super::payloads;
use super::tournament::{Entry, Tournament};
use super::values::{Code, Feature, GameId, Status, milliseconds};
use crate::rules::{Board, Mark, Moves, Square, Variant};

/// A message from the server to a client.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ServerMessage {
    /// Answers hello.
    Welcome(Welcome),
    /// Nobody fits the seek yet.
    Waiting,
    /// Follows waiting in a room where others play.
    #[non_exhaustive]
    Occupied {
        /// The game that runs there. For a human it may be the last one of two friends who are still there.
        game: GameId,
        /// The receiver's side, if the game is its name's own.
        #[serde(skip_serializing_if = "Option::is_none")]
        me: Option<Mark>,
    },
    /// For a human: the players of the game that it watched last have begun their next.
    #[non_exhaustive]
    NextGame {
        /// The new game.
        game: GameId,
    },
    /// Answers rename.
    #[non_exhaustive]
    Renamed {
        /// The name that others now see.
        name: Arc<str>,
        /// The request's, if it had one.
        #[serde(skip_serializing_if = "Option::is_none")]
        request_id: Option<u64>,
    },
    /// Answers inbox.
    Inbox(Inbox),
    /// Answers cancel.
    Cancelled,
    /// Answers ping.
    Pong,
    /// A game begins, or has been resumed.
    Start(Start),
    /// A move is due.
    Invitation(Invitation),
    /// A game has ended.
    GameOver(GameOver),
    /// News of the opponent.
    #[non_exhaustive]
    Opponent {
        /// The game that is or was shared.
        game: GameId,
        /// The news.
        status: Status,
        /// With back: the milliseconds left to the side to move, while its clock runs.
        #[serde(skip_serializing_if = "Option::is_none")]
        time_ms: Option<u64>,
        /// With away: the milliseconds for which the seat is kept.
        #[serde(skip_serializing_if = "Option::is_none")]
        grace_ms: Option<u64>,
        /// With renamed: the new name.
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<Arc<str>>,
        /// With a wish for a rematch: the game that was played, if it is not the classic one.
        #[serde(default, skip_serializing_if = "Variant::is_default")]
        variant: Variant,
    },
    /// Where a watched game stands.
    Position(Position),
    /// Answers games.
    #[non_exhaustive]
    Games {
        /// Highest number first.
        games: Vec<GameSummary>,
        /// The query's, if it had one.
        #[serde(skip_serializing_if = "Option::is_none")]
        request_id: Option<u64>,
    },
    /// Answers leaderboard.
    #[non_exhaustive]
    Leaderboard {
        /// Best first, and provisional ratings after all others.
        players: Vec<Standing>,
        /// The query's, if it had one.
        #[serde(skip_serializing_if = "Option::is_none")]
        request_id: Option<u64>,
    },
    /// Answers player.
    Player(PlayerDetails),
    /// For an entrant: on joining, after each round, and at the end.
    Entry(Entry),
    /// For a follower, and in answer to the host.
    Tournament(Arc<Tournament>),
    /// Something was refused.
    Error(Problem),
    /// A message from a later server. Ignore it.
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

/// The server's greeting.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Welcome {
    /// The version that the server speaks on this connection.
    pub protocol: u32,
    /// The name that others see.
    pub name: Arc<str>,
    /// A claimed name's seats in running games.
    pub seats: Vec<Seat>,
    /// What the server can do beyond the first release.
    #[serde(default)]
    pub features: Vec<Feature>,
    /// A claimed name's number, which stays through a rename.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player_id: Option<u64>,
    /// For a claimed name: what a later hello gives as `replaces`, to close this connection.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub connection_id: Option<u64>,
}

/// What waits for a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Inbox {
    /// The name, which another of its connections may have changed.
    pub name: Arc<str>,
    /// Its seats in running games.
    pub seats: Vec<Seat>,
    /// Who wants to go on with a series.
    pub rematches: Vec<RematchRequest>,
    /// Who seeks it as their opponent, outside rooms.
    pub challenges: Vec<Challenge>,
}

/// A seek that names the receiver as its opponent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Challenge {
    /// Who seeks. A seek with this name as its opponent accepts.
    pub name: Arc<str>,
    /// The game that is played, if it is not the classic one.
    #[serde(default, skip_serializing_if = "Variant::is_default")]
    pub variant: Variant,
}

/// A wish for the next game of a series.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RematchRequest {
    /// The last game of the series. A rematch of it accepts.
    pub game: GameId,
    /// The receiver's side in that game.
    pub me: Mark,
    /// Who asks.
    pub name: Arc<str>,
    /// The game that is played, if it is not the classic one.
    #[serde(default, skip_serializing_if = "Variant::is_default")]
    pub variant: Variant,
}

/// A seat in a running game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Seat {
    /// The game.
    pub game: GameId,
    /// The side.
    pub me: Mark,
    /// Whether some connection holds it.
    pub connected: bool,
    /// The game that is played, if it is not the classic one.
    #[serde(default, skip_serializing_if = "Variant::is_default")]
    pub variant: Variant,
}

/// The start of a game. It may gain fields.
pub type Start = payloads::Start<Board, Moves>;

/// The result of a game. It may gain fields.
pub type GameOver = payloads::GameOver<Board, Moves>;

/// Where a watched game stands. It may gain fields.
pub type Position = payloads::Position<Board, Moves>;

/// One game in a list. It may gain fields.
pub type GameSummary = payloads::GameSummary<Moves>;

/// A request for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Invitation {
    /// The game.
    pub game: GameId,
    /// The receiver's side, which is to move.
    pub me: Mark,
    /// How many marks are on the board.
    pub ply: u32,
    /// The milliseconds left for this move.
    pub time_ms: u64,
    /// The position.
    pub board: Board,
}

/// An error that the server reports.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[error("{message}")]
#[non_exhaustive]
pub struct Problem {
    /// For programs.
    pub code: Code,
    /// For people: the cause and the remedy.
    pub message: String,
    /// The game that it concerns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<GameId>,
    /// The tournament that it concerns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tournament: Option<Arc<str>>,
    /// The id of the request that is refused, if it had one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request_id: Option<u64>,
}

impl Invitation {
    /// Invites the side to move on `board`, unless the game is over. It serves to test a bot:
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use ttt_protocol::wire::{GameId, Invitation};
    /// use ttt_protocol::{Board, Mark};
    ///
    /// let board = Board::try_from([[1, 1, 0], [2, 0, 0], [0, 0, 0]])?;
    /// let invitation = Invitation::new(GameId(1), board, Duration::from_secs(10));
    ///
    /// let invitation = invitation.expect("the game is not over");
    /// assert_eq!((invitation.me, invitation.ply, invitation.time_ms), (Mark::O, 3, 10_000));
    /// # Ok::<(), ttt_protocol::ImpossibleBoard>(())
    /// ```
    pub fn new(game: GameId, board: Board, time: Duration) -> Option<Self> {
        Some(Self { game, me: board.turn()?, ply: board.ply(), time_ms: milliseconds(time), board })
    }

    /// The message that plays `square` in answer.
    pub fn answer(&self, square: Square) -> ClientMessage {
        ClientMessage::Move(Move::new(self.game, square, self.ply))
    }
}
