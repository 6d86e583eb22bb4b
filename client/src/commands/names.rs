//! Tells of players whose names clash.

use crate::arena::names::{Clash, make_unique};
use crate::console;
use crate::escape::escape;
use crate::player::Spec;

/// Gives each player a name of its own, and warns of those that change.
pub fn rename_clashes<'a>(players: impl Iterator<Item = (&'a Spec, &'a mut String)>) {
    for Clash { file, wanted, given } in make_unique(players) {
        console::warn(escape(&format!("the name {wanted} is taken, so {file} is called {given}")));
    }
}
