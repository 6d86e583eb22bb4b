//! What goes into the manager.

use std::time::Duration;

use serde_json::Value;
use ttt_protocol::internal::decode;
use ttt_protocol::wire::{
    ClientMessage, Code, GamesQuery, LeaderboardQuery, PROTOCOL, PlayerQuery, Problem, Variant,
};

use super::problems;
use super::tournament_record::TournamentRequest;
use crate::peer_address::PeerAddress;

/// A connection's number, never used twice while the server runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);

/// What happened on a connection.
#[derive(Debug)]
pub enum ConnectionEvent {
    /// It was opened this long `ago`, and its time to say hello has run since.
    Opened {
        address: PeerAddress,
        ago: Duration,
    },
    /// It sent a message that the manager answers.
    Message(ClientMessage),
    /// It sent a message that the store answers.
    Query(Query),
    /// It sent a greeting whose fields cannot be read.
    BadHello(Problem),
    /// It sent a line that is no message.
    BadLine(Problem),
    /// It sent a line that is too long to read.
    TooLong,
    Closed,
}

/// A request that the store answers.
#[derive(Debug)]
pub enum Query {
    Games(GamesQuery),
    Leaderboard(LeaderboardQuery),
    Player(PlayerQuery),
    /// The manager passes this on, since it no longer holds the tournament.
    FinishedTournament(TournamentRequest),
}

impl Query {
    /// The variant that it names, or else the default.
    pub fn variant(&self) -> Variant {
        let named = match self {
            Self::Games(query) => query.variant,
            Self::Leaderboard(query) => query.variant,
            Self::Player(query) => query.variant,
            Self::FinishedTournament(_) => None,
        };
        named.unwrap_or_default()
    }

    pub fn request_id(&self) -> Option<u64> {
        match self {
            Self::Games(query) => query.request_id,
            Self::Leaderboard(query) => query.request_id,
            Self::Player(query) => query.request_id,
            Self::FinishedTournament(_) => None,
        }
    }
}

impl ConnectionEvent {
    /// One line or frame as an event.
    pub fn parse(line: &[u8]) -> Self {
        match decode(line) {
            Ok(ClientMessage::Games(query)) => Self::Query(Query::Games(query)),
            Ok(ClientMessage::Leaderboard(query)) => Self::Query(Query::Leaderboard(query)),
            Ok(ClientMessage::Player(query)) => Self::Query(Query::Player(query)),
            Ok(message) => Self::Message(message),
            Err(bad) => Self::not_understood(line, Problem::new(Code::BadMessage, bad.to_string())),
        }
    }

    /// Whether its reply may come from the store, or only after its batch. The connection must then
    /// read no further meanwhile, or a later reply would overtake it.
    pub fn is_answered_later(&self) -> bool {
        use ClientMessage::{Begin, End, Follow, Host, Join, Leave};
        matches!(
            self,
            Self::Query(_)
                | Self::Message(
                    Host(_)
                        | Join { .. }
                        | Leave { .. }
                        | Begin { .. }
                        | End { .. }
                        | Follow { .. }
                )
        )
    }

    /// A later protocol's hello may have any shape, and must still learn what is wrong.
    fn not_understood(line: &[u8], problem: Problem) -> Self {
        let value: Value = decode(line).unwrap_or_default();
        if value["type"] != "hello" {
            return Self::BadLine(problem.answering(value["request_id"].as_u64()));
        }
        match value["protocol"].as_u64() {
            Some(spoken) if spoken != u64::from(PROTOCOL) => {
                Self::BadHello(problems::unsupported_protocol(spoken))
            }
            _ => Self::BadHello(problem),
        }
    }
}
