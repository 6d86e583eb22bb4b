//! Holds each stored rating to Glicko-2.

use std::collections::BTreeMap;

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use ttt_protocol::Mark;
use ttt_protocol::internal::ByMark;
use ttt_protocol::wire::Reason;

use crate::manager::{Changes, GameRecord, PlayerId};

/// Every rating as it was last stored, through restarts and evictions.
#[derive(Default)]
pub struct RatingCheck(BTreeMap<PlayerId, Glicko2Rating>);

impl RatingCheck {
    /// A rating changes by rated games alone, and by just what Glicko-2 says.
    pub fn follow(&mut self, changes: &Changes) {
        for (player, stats) in &changes.stats {
            if let Some(expected) = self.expected(*player, changes) {
                assert!((stats.glicko.rating - expected.rating).abs() < 1e-6, "a rating is wrong");
            }
        }
        self.0.extend(changes.stats.iter().map(|(player, stats)| (*player, stats.glicko)));
    }

    /// A house player whose row is damaged starts afresh.
    pub fn forget(&mut self, player: PlayerId) {
        self.0.remove(&player);
    }

    /// `None` if it depends on the order in which games ended, which a batch does not show.
    fn expected(&self, player: PlayerId, changes: &Changes) -> Option<Glicko2Rating> {
        let (game, me) = match rated_games(player, changes)[..] {
            [] => return Some(self.before(player)),
            [only] => only,
            _ => return None,
        };
        let opponent = game.seats[me.other()].player;
        if rated_games(opponent, changes).len() > 1 {
            return None;
        }
        let outcome = match game.ending.and_then(|ending| ending.winner) {
            Some(winner) if winner == me => Outcomes::WIN,
            Some(_) => Outcomes::LOSS,
            None => Outcomes::DRAW,
        };
        let config = Glicko2Config::new();
        Some(glicko2(&self.before(player), &self.before(opponent), &outcome, &config).0)
    }

    fn before(&self, player: PlayerId) -> Glicko2Rating {
        self.0.get(&player).copied().unwrap_or_default()
    }
}

/// The rated games of `player` that ended in this batch, each with its side.
fn rated_games(player: PlayerId, changes: &Changes) -> Vec<(&GameRecord, Mark)> {
    let rated = changes.started.iter().chain(&changes.played).filter(|game| is_rated(game));
    rated.filter_map(|game| Some((game, game.seats.find(|seat| seat.player == player)?))).collect()
}

/// The rule is written again here, so that a mistake in the manager's shows.
fn is_rated(game: &GameRecord) -> bool {
    let ByMark { x, o } = game.seats;
    let has_result = game.ending.is_some_and(|ending| ending.reason != Reason::Aborted);
    has_result && x.claimed && o.claimed && x.player != o.player
}
