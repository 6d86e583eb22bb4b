//! Holds connections and addresses to the limits that concern several parts of the state.

use ttt_protocol::internal::ByMark;
use ttt_protocol::wire::{Code, Problem};

use super::address_counts::GameRate;
use super::event::ConnectionId;
use super::state::State;
use super::table::Occupant;
use crate::limits;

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

    /// A game counts once for each address that it is played from.
    pub fn count_game(&mut self, occupants: ByMark<Occupant>) {
        let Some(rate) = &mut self.game_rate else { return };
        let ByMark { x, o } = occupants.map(|it| Some(self.clients.address(it.connection()?)));
        if let Some(x) = x {
            rate.started.add(x, self.now.instant);
        }
        if let Some(o) = o.filter(|&o| Some(o) != x) {
            rate.started.add(o, self.now.instant);
        }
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
