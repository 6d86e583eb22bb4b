//! Makers of the server's messages. They are hidden, because they change whenever a field is added.

use std::sync::Arc;
use std::time::Duration;

use super::{
    Code, Ending, GameId, GameOver, GameSummary, Invitation, Kind, PROTOCOL, Position, Problem,
    Profile, Seat, ServerMessage, Standing, Start, Status, Welcome,
};
use crate::{Board, ByMark, Mark, Moves};

/// A rating whose deviation is above this is provisional. It takes about ten games to get below.
const SETTLED_DEVIATION: i32 = 110;

/// The largest whole number that every JSON reader holds exactly.
const NO_CLOCK_MS: u64 = (1 << 53) - 1;

#[doc(hidden)]
impl ServerMessage {
    pub fn welcome(name: Arc<str>, seats: Vec<Seat>) -> Self {
        Self::Welcome(Welcome { protocol: PROTOCOL, name, seats })
    }

    pub fn start(game: GameId, me: Mark, opponent: Profile, board: Board) -> Self {
        Self::Start(Start { game, me, opponent, board })
    }

    pub fn opponent(game: GameId, status: Status) -> Self {
        Self::Opponent { game, status }
    }

    pub fn position(
        game: GameId,
        ByMark { x, o }: ByMark<Profile>,
        moves: Moves,
        time_ms: Option<u64>,
    ) -> Self {
        Self::Position(Position { game, x, o, board: moves.board(), moves, time_ms })
    }

    pub fn games(games: Vec<GameSummary>) -> Self {
        Self::Games { games }
    }

    pub fn leaderboard(players: Vec<Standing>) -> Self {
        Self::Leaderboard { players }
    }
}

#[doc(hidden)]
impl Seat {
    pub fn new(game: GameId, me: Mark, connected: bool) -> Self {
        Self { game, me, connected }
    }
}

#[doc(hidden)]
impl Profile {
    /// `rated` is the rating and its deviation.
    pub fn new(name: Arc<str>, kind: Kind, rated: Option<(i32, i32)>) -> Self {
        let provisional = rated.map(|(_, deviation)| deviation > SETTLED_DEVIATION);
        Self { name, kind, rating: rated.map(|(rating, _)| rating), provisional }
    }
}

#[doc(hidden)]
impl Invitation {
    /// Invites the side to move, if there is one. Without a `time` there is no clock.
    pub fn new(game: GameId, board: Board, time: Option<Duration>) -> Option<Self> {
        let millis = time.and_then(|time| u64::try_from(time.as_millis()).ok());
        let time_ms = millis.unwrap_or(u64::MAX).min(NO_CLOCK_MS);
        Some(Self { game, me: board.turn()?, ply: board.ply(), time_ms, board })
    }

    pub fn time(&self) -> Duration {
        Duration::from_millis(self.time_ms.min(NO_CLOCK_MS))
    }
}

#[doc(hidden)]
impl GameOver {
    pub fn new(game: GameId, moves: Moves, Ending { winner, reason }: Ending) -> Self {
        Self { game, winner, reason, moves, board: moves.board() }
    }

    pub fn ending(&self) -> Ending {
        Ending { winner: self.winner, reason: self.reason }
    }
}

#[doc(hidden)]
impl GameSummary {
    pub fn new(
        game: GameId,
        ByMark { x, o }: ByMark<Profile>,
        moves: Moves,
        ending: Option<Ending>,
        started_at: String,
    ) -> Self {
        let winner = ending.and_then(|ending| ending.winner);
        Self { game, x, o, moves, winner, reason: ending.map(|ending| ending.reason), started_at }
    }

    pub fn ending(&self) -> Option<Ending> {
        self.reason.map(|reason| Ending { winner: self.winner, reason })
    }
}

#[doc(hidden)]
impl Standing {
    pub fn new(
        name: Arc<str>,
        kind: Kind,
        (rating, deviation): (i32, i32),
        [wins, draws, losses]: [u64; 3],
    ) -> Self {
        let provisional = deviation > SETTLED_DEVIATION;
        Self { name, kind, rating, deviation, provisional, wins, draws, losses }
    }
}

#[doc(hidden)]
impl Problem {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), game: None }
    }

    pub fn about(self, game: GameId) -> Self {
        Self { game: Some(game), ..self }
    }
}
