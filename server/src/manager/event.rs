//! What goes into the manager, and what comes out.

use std::net::IpAddr;
use std::time::{Instant, SystemTime};

use serde_json::Value;
use ttt_protocol::internal::{BadName, ByMark, Name, NameKey, decode};
use ttt_protocol::wire::{
    ClientMessage, Code, GameId, GamesQuery, LeaderboardQuery, PROTOCOL, Problem, Profile,
    ServerMessage,
};

use super::{Account, Game};
use crate::limits;

/// A connection's number, never used twice while the server runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnId(pub u64);

#[derive(Clone, Copy, Debug)]
pub struct Now {
    /// For deadlines.
    pub instant: Instant,
    /// For the record.
    pub wall: SystemTime,
}

/// What happened on a connection.
#[derive(Debug)]
pub enum Event {
    /// Its time to say hello runs from `at`.
    Opened {
        address: IpAddr,
        at: Instant,
    },
    Message(ClientMessage),
    /// A greeting whose fields cannot be read.
    BadHello(Problem),
    Garbled(Problem),
    TooLong,
    Closed,
}

/// A row that the manager needs from the store.
pub enum Wanted {
    Account(NameKey),
    Game(GameId),
}

/// What the store had for a [`Wanted`].
pub enum Found {
    Nothing,
    Account(Box<Account>),
    Game(Box<(Game, ByMark<Profile>)>),
}

/// What to do with a connection.
#[derive(Debug)]
pub enum Output {
    Send(ServerMessage),
    /// Answer this from the store.
    Query(Query),
    Close,
}

/// A checked request for a page.
#[derive(Debug)]
pub enum Query {
    Games { live: bool, player: Option<NameKey>, before: Option<GameId>, limit: u32 },
    Leaderboard { limit: u32 },
}

impl Event {
    /// One line or frame as an event.
    pub fn parse(line: &[u8]) -> Self {
        let problem = match decode(line) {
            Ok(message) => return Self::Message(message),
            Err(bad) => Problem::new(Code::BadMessage, bad.to_string()),
        };
        match decode::<Value>(line) {
            // A later protocol's hello may have any shape, and must still learn what is wrong.
            Ok(hello) if hello["type"] == "hello" => Self::BadHello(
                hello["protocol"].as_u64().and_then(|n| check_protocol(n).err()).unwrap_or(problem),
            ),
            _ => Self::Garbled(problem),
        }
    }
}

pub(super) fn check_protocol(spoken: u64) -> Result<(), Problem> {
    if spoken == u64::from(PROTOCOL) {
        return Ok(());
    }
    let why = format!("this server speaks protocol {PROTOCOL}, not {spoken}");
    Err(Problem::new(Code::UnsupportedProtocol, why))
}

impl Query {
    pub(super) fn games(query: &GamesQuery) -> Result<Self, Problem> {
        let player = query.player.as_deref().map(Name::parse).transpose().map_err(bad_name)?;
        Ok(Self::Games {
            live: query.live.unwrap_or(false),
            player: player.map(|name| name.key()),
            before: query.before,
            limit: page_length(query.limit),
        })
    }

    pub(super) fn leaderboard(query: &LeaderboardQuery) -> Self {
        Self::Leaderboard { limit: page_length(query.limit) }
    }
}

fn page_length(asked: Option<u32>) -> u32 {
    asked.unwrap_or(limits::DEFAULT_PAGE).min(limits::LONGEST_PAGE)
}

pub(super) fn bad_name(why: BadName) -> Problem {
    Problem::new(Code::BadName, why.to_string())
}

#[derive(Default)]
pub(super) struct Outputs(pub Vec<(ConnId, Output)>);

impl Outputs {
    pub fn send(&mut self, conn: ConnId, message: ServerMessage) {
        self.0.push((conn, Output::Send(message)));
    }

    pub fn refuse(&mut self, conn: ConnId, problem: Problem) {
        self.send(conn, ServerMessage::Error(problem));
    }

    pub fn query(&mut self, conn: ConnId, query: Query) {
        self.0.push((conn, Output::Query(query)));
    }

    pub fn close(&mut self, conn: ConnId) {
        self.0.push((conn, Output::Close));
    }
}
