//! Who lost games by a fault, and by which.

use std::collections::BTreeMap;

use ttt_protocol::internal::excerpt;

use super::prose::counted;
use crate::arena::local_game::PlayedGame;
use crate::escape::escape;

struct Forfeits<'a> {
    count: usize,
    first_offence: &'a str,
}

/// A line for each player that has forfeited, in the order of their names.
pub(super) fn forfeit_lines<'a>(
    games: &'a [PlayedGame],
    name: impl Fn(usize) -> &'a str,
) -> Vec<String> {
    let mut by_player = BTreeMap::new();
    for game in games {
        let (Some(offence), Some(winner)) = (&game.offence, game.ending.winner) else { continue };
        let first = Forfeits { count: 0, first_offence: offence };
        by_player.entry(name(game.sides[winner.other()])).or_insert(first).count += 1;
    }
    by_player.iter().map(|(player, forfeits)| forfeits.line(player)).collect()
}

impl Forfeits<'_> {
    fn line(&self, player: &str) -> String {
        let games = counted(self.count, "game");
        let first = if self.count > 1 { ", the first" } else { "" };
        let why = excerpt(self.first_offence, 200);
        format!("{} forfeited {games}{first} because: {why}", escape(player))
    }
}
