//! What goes into the manager, and what comes out.

use std::net::IpAddr;
use std::time::{Instant, SystemTime};

use ttt_protocol::ByMark;
use ttt_protocol::wire::{
    BadMessage, BadName, ClientMessage, Code, GameId, GamesQuery, Key, LeaderboardQuery, Name,
    Problem, Profile, ServerMessage,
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
    Garbled(BadMessage),
    TooLong,
    Closed,
}

/// A row that the manager needs from the store.
pub enum Wanted {
    Account(Key),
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
    Games { live: bool, player: Option<Key>, before: Option<GameId>, limit: u32 },
    Leaderboard { limit: u32 },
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
