//! The game that each human has watched last, so that it can be told of its players' next one.

use rustc_hash::FxHashMap;
use ttt_protocol::wire::GameId;

use super::event::ConnectionId;
use super::multimap::MultiMap;

#[derive(Default)]
pub(super) struct LastWatched {
    by_connection: FxHashMap<ConnectionId, GameId>,
    by_game: MultiMap<GameId, ConnectionId>,
}

impl LastWatched {
    pub fn set(&mut self, connection: ConnectionId, game: GameId) {
        self.remove(connection);
        self.by_connection.insert(connection, game);
        self.by_game.insert(game, connection);
    }

    pub fn remove(&mut self, connection: ConnectionId) {
        if let Some(game) = self.by_connection.remove(&connection) {
            self.by_game.remove(game, connection);
        }
    }

    /// Takes out one of those who have watched the game last.
    pub fn pop(&mut self, game: GameId) -> Option<ConnectionId> {
        let connection = self.by_game.first(game)?;
        self.remove(connection);
        Some(connection)
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.by_connection.is_empty() && self.by_game.is_empty()
    }
}
