//! Constructors and accessors for the messages. They change whenever a field is added.

#![expect(missing_docs, reason = "the messages document their fields")]

use std::sync::Arc;
use std::time::Duration;

use super::any::{
    AnyBoard, AnyGameOver, AnyGameSummary, AnyMoves, AnyPosition, AnySquare, AnyStart,
};
use super::ending::Ending;
use super::rating::{Rating, Results};
use super::turn::Turn;
use crate::rules::{ByMark, Mark, NotASquare, Variant};
use crate::strategy::any_level::AnyLevel;
use crate::wire::values::milliseconds;
use crate::wire::{
    Challenge, ClientMessage, Code, Feature, GameId, Inbox, Kind, Move, NewRating, PROTOCOL,
    PlayerDetails, Problem, Profile, RematchRequest, Seat, Seek, ServerMessage, Standing, Status,
    Welcome,
};

impl ClientMessage {
    pub fn play(game: GameId, turn: Turn, square: AnySquare) -> Self {
        Self::Move(Move::new(game, square, turn.board.ply()))
    }

    pub fn standing_rematch(game: GameId) -> Self {
        Self::Rematch { game, wait: Some(true) }
    }
}

impl Move {
    /// The square in a game of `variant`, or why what was sent is none.
    pub fn square_in(&self, variant: Variant) -> Result<AnySquare, NotASquare> {
        AnySquare::from_json(variant, &self.square)
    }
}

impl Variant {
    /// For a field in which the classic game goes without saying.
    pub fn unless_classic(self) -> Option<Self> {
        (self != Self::Classic).then_some(self)
    }
}

impl Seek {
    /// The level of the house that it asks for, in either game.
    pub fn house_level(&self) -> Option<AnyLevel> {
        self.house.map(AnyLevel::from).or(self.searching_house)
    }

    pub fn set_house_level(&mut self, level: Option<AnyLevel>) {
        self.store_house(level);
    }
}

impl ServerMessage {
    pub fn opponent(game: GameId, status: Status) -> Self {
        Self::Opponent {
            game,
            status,
            time_ms: None,
            grace_ms: None,
            name: None,
            variant: Variant::Classic,
        }
    }

    pub fn opponent_wants_rematch(game: GameId, variant: Variant) -> Self {
        let status = Status::WantsRematch;
        Self::Opponent { game, status, time_ms: None, grace_ms: None, name: None, variant }
    }

    pub fn opponent_away(game: GameId, grace: Duration) -> Self {
        let grace_ms = Some(milliseconds(grace));
        Self::Opponent {
            game,
            status: Status::Away,
            time_ms: None,
            grace_ms,
            name: None,
            variant: Variant::Classic,
        }
    }

    pub fn opponent_back(game: GameId, time_left: Option<Duration>) -> Self {
        let time_ms = time_left.map(milliseconds);
        Self::Opponent {
            game,
            status: Status::Back,
            time_ms,
            grace_ms: None,
            name: None,
            variant: Variant::Classic,
        }
    }

    pub fn opponent_renamed(game: GameId, name: Arc<str>) -> Self {
        let name = Some(name);
        Self::Opponent {
            game,
            status: Status::Renamed,
            time_ms: None,
            grace_ms: None,
            name,
            variant: Variant::Classic,
        }
    }

    pub fn occupied(game: GameId, me: Option<Mark>) -> Self {
        Self::Occupied { game, me }
    }

    pub fn next_game(game: GameId) -> Self {
        Self::NextGame { game }
    }

    pub fn renamed(name: Arc<str>, request_id: Option<u64>) -> Self {
        Self::Renamed { name, request_id }
    }

    pub fn leaderboard(players: Vec<Standing>, request_id: Option<u64>) -> Self {
        Self::Leaderboard { players, request_id }
    }
}

impl Welcome {
    pub fn new(name: Arc<str>, seats: Vec<Seat>, features: Vec<Feature>) -> Self {
        Self { protocol: PROTOCOL, name, seats, features, player_id: None, connection_id: None }
    }
}

impl Inbox {
    pub fn new(
        name: Arc<str>,
        seats: Vec<Seat>,
        rematches: Vec<RematchRequest>,
        challenges: Vec<Challenge>,
    ) -> Self {
        Self { name, seats, rematches, challenges }
    }
}

impl Challenge {
    pub fn new(name: Arc<str>, variant: Variant) -> Self {
        Self { name, variant }
    }
}

impl RematchRequest {
    pub fn new(game: GameId, me: Mark, name: Arc<str>, variant: Variant) -> Self {
        Self { game, me, name, variant }
    }
}

impl PlayerDetails {
    pub fn new(name: Arc<str>, player_id: Option<u64>) -> Self {
        Self { name, player_id, standing: None, rank: None, request_id: None }
    }
}

impl Seat {
    pub fn new(game: GameId, me: Mark, connected: bool, variant: Variant) -> Self {
        Self { game, me, connected, variant }
    }
}

impl Profile {
    pub fn new(name: Arc<str>, kind: Kind, rating: Option<Rating>) -> Self {
        Self {
            name,
            kind,
            rating: rating.map(|rating| rating.points),
            provisional: rating.map(Rating::is_provisional),
        }
    }
}

impl AnyStart {
    pub fn new(game: GameId, me: Mark, opponent: Profile, board: AnyBoard) -> Self {
        Self {
            game,
            me,
            opponent,
            board,
            score: None,
            tournament: None,
            you: None,
            moves: None,
            time_ms: None,
            opponent_ms: None,
            house: None,
        }
    }

    /// For a human: the opponent's level, if it is the house.
    pub fn house_level(&self) -> Option<AnyLevel> {
        self.house
    }

    pub fn set_house_level(&mut self, level: AnyLevel) {
        self.house = Some(level);
    }
}

impl AnyPosition {
    pub fn new(
        game: GameId,
        players: ByMark<Profile>,
        moves: AnyMoves,
        time_left: Option<Duration>,
    ) -> Self {
        let ByMark { x, o } = players;
        Self {
            game,
            x,
            o,
            board: moves.board(),
            moves,
            time_ms: time_left.map(milliseconds),
            score: None,
            away: None,
            grace_ms: None,
        }
    }
}

impl AnyGameOver {
    pub fn new(game: GameId, moves: AnyMoves, ending: Ending) -> Self {
        Self {
            game,
            winner: ending.winner,
            reason: ending.reason,
            moves,
            board: moves.board(),
            score: None,
            ratings: None,
        }
    }

    pub fn ending(&self) -> Ending {
        Ending { winner: self.winner, reason: self.reason }
    }
}

impl NewRating {
    pub fn new(rating: Rating, before: Option<Rating>) -> Self {
        Self {
            rating: rating.points,
            provisional: rating.is_provisional(),
            change: before.map(|before| rating.points - before.points),
        }
    }
}

impl AnyGameSummary {
    pub fn new(
        game: GameId,
        players: ByMark<Profile>,
        moves: AnyMoves,
        ending: Option<Ending>,
        started_at: String,
    ) -> Self {
        Self {
            game,
            x: players.x,
            o: players.o,
            moves,
            winner: ending.and_then(|ending| ending.winner),
            reason: ending.map(|ending| ending.reason),
            started_at,
        }
    }

    pub fn ending(&self) -> Option<Ending> {
        self.reason.map(|reason| Ending { winner: self.winner, reason })
    }
}

impl Standing {
    pub fn new(name: Arc<str>, kind: Kind, rating: Rating, results: Results) -> Self {
        Self {
            name,
            kind,
            rating: rating.points,
            deviation: rating.deviation,
            provisional: rating.is_provisional(),
            wins: results.wins,
            draws: results.draws,
            losses: results.losses,
        }
    }
}

impl Problem {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), game: None, tournament: None, request_id: None }
    }

    pub fn about(self, game: GameId) -> Self {
        Self { game: Some(game), ..self }
    }

    pub fn about_tournament(self, code: impl Into<Arc<str>>) -> Self {
        Self { tournament: Some(code.into()), ..self }
    }

    pub fn answering(self, request_id: Option<u64>) -> Self {
        Self { request_id, ..self }
    }
}
