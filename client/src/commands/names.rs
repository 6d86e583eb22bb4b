//! Tells of players whose names clash.

use crate::arena::Entry;
use crate::arena::names::{Clash, make_unique};
use crate::console;
use crate::escape::escape;

/// Gives each player a name of its own, and warns of those that change.
pub fn rename_clashes<'a>(players: impl Iterator<Item = (&'a Entry, &'a mut String)>) {
    for Clash { file, wanted, given } in make_unique(players) {
        console::warn(escape(&format!("the name {wanted} is taken, so {file} is called {given}")));
    }
}
