//! What a play-off of files has come to.

use ttt_protocol::Moves;
use ttt_protocol::internal::{ByMark, Ending};
use ttt_protocol::wire::GameId;

use super::entry::Entry;
use crate::player::PlayerError;

#[derive(Default)]
pub struct TournamentResults {
    pub entrants: Vec<Entrant>,
    pub games: Vec<PlayedGame>,
    /// Those that did not load, each with its error.
    pub excluded: Vec<(Entry, PlayerError)>,
    /// It was stopped early.
    pub partial: bool,
}

pub struct Entrant {
    pub entry: Entry,
    pub name: String,
}

pub struct PlayedGame {
    pub id: GameId,
    /// Places in [`TournamentResults::entrants`].
    pub sides: ByMark<usize>,
    pub moves: Moves,
    pub ending: Ending,
    /// What the loser did, if it forfeited.
    pub offence: Option<String>,
}
