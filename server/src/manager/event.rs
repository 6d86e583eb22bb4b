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

/// As the usual JSON libraries write it.
const MOVE_BEGINNINGS: [&[u8]; 2] = [br#"{"type":"move""#, br#"{"type": "move""#];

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
        // Nearly every line is a move. Reading it as any message would first buffer all its fields.
        if MOVE_BEGINNINGS.iter().any(|beginning| line.starts_with(beginning))
            && let Ok(played) = decode(line)
        {
            return Self::Message(ClientMessage::Move(played));
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_reads_the_same_wherever_its_type_stands() {
        let read = |line: String| match ConnectionEvent::parse(line.as_bytes()) {
            ConnectionEvent::Message(message) => Some(message),
            _ => None,
        };
        for (fields, is_a_move) in [
            (r#""game":1,"square":"B2","ply":0"#, true),
            (r#""square":[0,9],"game":1,"ply":null,"new":{}"#, true),
            (r#""game":1,"square":null"#, false),
            (r#""game":-1,"square":"B2""#, false),
            (r#""game":1"#, false),
        ] {
            let type_last = read(format!(r#"{{{fields},"type":"move"}}"#));
            assert_eq!(type_last.is_some(), is_a_move, "{fields}");
            assert_eq!(read(format!(r#"{{"type":"move",{fields}}}"#)), type_last);
            assert_eq!(read(format!(r#"{{"type": "move", {fields}}}"#)), type_last);
        }
    }
}
