//! What outlives the process: the rows that the manager and the store hand each other.

use std::time::SystemTime;

use ttt_protocol::Moves;
use ttt_protocol::internal::{ByMark, Ending, Name};
use ttt_protocol::wire::{GameId, Kind};

use super::Standing;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(pub u64);

/// A name that has been claimed, or has played.
#[derive(Clone, Debug)]
pub struct Account {
    pub id: PlayerId,
    pub name: Name,
    /// SHA-256 of the token that claims the name.
    pub token_hash: Option<[u8; 32]>,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug)]
pub struct Game {
    pub id: GameId,
    pub sitters: ByMark<Sitter>,
    pub started_at: SystemTime,
    pub moves: Moves,
    pub ending: Option<Ending>,
}

/// Who sat on one side of a game.
#[derive(Clone, Copy, Debug)]
pub struct Sitter {
    pub player: PlayerId,
    pub kind: Kind,
    /// Whether it had shown its token. The same name may have played as a guest before its claim.
    pub claimed: bool,
    /// This name's game before this one. The links serve as the index of a name's history.
    pub previous: Option<GameId>,
}

/// What a starting manager needs from the store.
pub struct Saved {
    /// Lowest number first.
    pub running: Vec<Game>,
    /// The players of the running games, and the house.
    pub accounts: Vec<Account>,
    pub last_game: GameId,
    pub last_player: PlayerId,
    pub guests: u64,
}

/// What one batch has changed. Each row is here once, as it stands at the batch's end.
#[derive(Debug, Default)]
pub struct Changes {
    /// Games that the store has not seen.
    pub started: Vec<Game>,
    /// Stored games with new moves or a result.
    pub played: Vec<Game>,
    /// Names that are new, or newly claimed.
    pub accounts: Vec<Account>,
    pub standings: Vec<(PlayerId, Standing)>,
    /// How many names the server has made up, if that has grown.
    pub guests: Option<u64>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.started.is_empty()
            && self.played.is_empty()
            && self.accounts.is_empty()
            && self.standings.is_empty()
            && self.guests.is_none()
    }

    pub(super) fn clear(&mut self) {
        self.started.clear();
        self.played.clear();
        self.accounts.clear();
        self.standings.clear();
        self.guests = None;
    }
}
