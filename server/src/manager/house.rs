//! What the manager asks of a level that searches, and what comes back. A search takes too long for
//! the manager's thread.

use ttt_protocol::internal::{AnyLevel, AnySquare, Turn};
use ttt_protocol::wire::GameId;

#[derive(Clone, Copy, Debug)]
pub struct HouseTurn {
    pub game: GameId,
    pub level: AnyLevel,
    pub turn: Turn,
}

/// The game may have gone on or ended meanwhile, and the move is then dropped.
#[derive(Clone, Copy, Debug)]
pub struct HouseMove {
    pub game: GameId,
    pub ply: u32,
    pub square: AnySquare,
}

impl HouseTurn {
    /// The level's move. A search stops early once `has_time` says no.
    pub fn choose(&self, rng: &mut impl rand::Rng, has_time: impl FnMut() -> bool) -> HouseMove {
        let board = self.turn.board;
        let square = self.level.choose(board, rng, has_time).expect("the level plays this game");
        HouseMove { game: self.game, ply: board.ply(), square }
    }
}
