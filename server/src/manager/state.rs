//! All that the manager knows. Each part keeps its fields to itself.

use rand::rngs::Xoshiro256PlusPlus;
use ttt_protocol::wire::{Code, Problem};

use super::accounts::Accounts;
use super::address_counts::AddressCounts;
use super::clients::Clients;
use super::event::ConnectionId;
use super::followers::Followers;
use super::lobby::Lobby;
use super::output::Outputs;
use super::rematches::Rematches;
use super::series::Series;
use super::table::Occupant;
use super::tables::Tables;
use super::time::{Now, Times};
use super::tournaments::{TournamentFollowers, Tournaments};
use crate::limits;

pub(super) struct State {
    pub times: Times,
    pub now: Now,
    pub rng: Xoshiro256PlusPlus,
    pub clients: Clients,
    pub accounts: Accounts,
    pub claims: AddressCounts,
    /// Only if the operator has set a limit.
    pub game_rate: Option<GameRate>,
    pub lobby: Lobby,
    pub tables: Tables,
    pub rematches: Rematches,
    pub series: Series,
    pub followers: Followers,
    pub tournaments: Tournaments,
    pub tournament_followers: TournamentFollowers,
    pub outputs: Outputs,
}

/// How many games each address may start in a minute, and has started.
pub(super) struct GameRate {
    pub most: usize,
    pub started: AddressCounts,
}

impl State {
    /// Refuses one more game to a connection whose address has had its share. The connection's
    /// waiting seeks count too, or it could queue any number of them.
    pub fn check_game_rate(&self, connection: ConnectionId) -> Result<(), Problem> {
        let Some(GameRate { most, started }) = &self.game_rate else { return Ok(()) };
        let started = started.count(self.clients.address(connection), self.now.instant);
        if started + self.lobby.count_of(connection) < *most {
            return Ok(());
        }
        let why = format!("one address may start {most} games a minute; wait, and ask again");
        Err(Problem::new(Code::Limit, why))
    }

    /// Refuses a connection one more game against `opponent`, if the house searches in too many.
    pub fn check_searches(
        &self,
        connection: ConnectionId,
        opponent: Occupant,
    ) -> Result<(), Problem> {
        let most = if self.tables.games_of(connection) == 0 {
            limits::SEARCHED_GAMES
        } else {
            limits::SEARCHED_GAMES_FOR_ANYONE
        };
        if !opponent.searches() || self.tables.searched_games() < most {
            return Ok(());
        }
        let why = format!(
            "the house is playing {most} games of Ultimate or more; try later, or run a level of \
             your own with ttt-client --bot"
        );
        Err(Problem::new(Code::Limit, why))
    }

    /// Keeps one address from claiming every good name.
    pub fn count_claim(&mut self, connection: ConnectionId) -> Result<(), Problem> {
        let address = self.clients.address(connection);
        if address.is_loopback() {
            return Ok(());
        }
        if self.claims.count(address, self.now.instant) >= limits::CLAIMS {
            let why = format!(
                "one address may claim {} names an hour; wait, or play without a token",
                limits::CLAIMS
            );
            return Err(Problem::new(Code::Limit, why));
        }
        self.claims.add(address, self.now.instant);
        Ok(())
    }

    /// Whether a connection has as many seeks, games and watches as it may.
    pub fn is_at_limit(&self, connection: ConnectionId) -> bool {
        self.lobby.count_of(connection) + self.tables.count_of(connection) >= limits::PER_CONNECTION
    }

    /// Refuses one more seek, game or watch to a connection that is at its limit.
    pub fn check_limit(&self, connection: ConnectionId) -> Result<(), Problem> {
        if !self.is_at_limit(connection) {
            return Ok(());
        }
        let why = format!(
            "a connection may have {} seeks, games and watches at once; let some end first",
            limits::PER_CONNECTION
        );
        Err(Problem::new(Code::Limit, why))
    }
}
