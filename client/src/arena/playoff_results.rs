//! What a play-off of files has come to.

use ttt_protocol::wire::Variant;

use super::entry::Entry;
use super::knockout::Knockout;
use super::local_game::PlayedGame;
use crate::player::PlayerError;

#[derive(Default)]
pub struct PlayoffResults {
    pub variant: Variant,
    pub entrants: Vec<Entrant>,
    pub games: Vec<PlayedGame>,
    /// A round robin has none.
    pub knockout: Option<Knockout>,
    /// Those that did not load, each with its error.
    pub excluded: Vec<(Entry, PlayerError)>,
    /// It was stopped early.
    pub partial: bool,
}

pub struct Entrant {
    pub entry: Entry,
    pub name: String,
}
