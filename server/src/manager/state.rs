//! All that the manager knows. Each part keeps its fields to itself.

use rand::rngs::Xoshiro256PlusPlus;
use ttt_protocol::wire::{Code, Problem};

use super::accounts::Accounts;
use super::claims::ClaimCounts;
use super::clients::Clients;
use super::event::ConnectionId;
use super::lobby::Lobby;
use super::output::Outputs;
use super::rematches::Rematches;
use super::tables::Tables;
use super::time::{Now, Times};
use crate::limits;

pub(super) struct State {
    pub times: Times,
    pub now: Now,
    pub rng: Xoshiro256PlusPlus,
    pub clients: Clients,
    pub accounts: Accounts,
    pub claims: ClaimCounts,
    pub lobby: Lobby,
    pub tables: Tables,
    pub rematches: Rematches,
    pub outputs: Outputs,
}

impl State {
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
