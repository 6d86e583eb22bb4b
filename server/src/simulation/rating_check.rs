//! Holds each stored rating to Glicko-2.

use std::collections::BTreeMap;

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use ttt_protocol::Mark;
use ttt_protocol::internal::ByMark;
use ttt_protocol::wire::{Reason, Variant};

use crate::manager::{Changes, GameRecord, PlayerId};

/// Every rating as it was last stored, through restarts and evictions.
#[derive(Default)]
pub struct RatingCheck(BTreeMap<(PlayerId, Variant), Glicko2Rating>);

impl RatingCheck {
    /// A rating changes by rated games of its variant alone, and by just what Glicko-2 says.
    pub fn follow(&mut self, changes: &Changes) {
        for &(player, variant, stats) in &changes.stats {
            if let Some(expected) = self.expected(player, variant, changes) {
                assert!((stats.glicko.rating - expected.rating).abs() < 1e-6, "a rating is wrong");
            }
        }
        for &(player, variant, stats) in &changes.stats {
            self.0.insert((player, variant), stats.glicko);
        }
    }

    /// A house player whose row is damaged starts afresh.
    pub fn forget(&mut self, player: PlayerId) {
        self.0.retain(|&(own, _), _| own != player);
    }

    /// `None` if it depends on the order in which games ended, which a batch does not show.
    fn expected(
        &self,
        player: PlayerId,
        variant: Variant,
        changes: &Changes,
    ) -> Option<Glicko2Rating> {
        let (game, me) = match rated_games(player, variant, changes)[..] {
            [] => return Some(self.before(player, variant)),
            [only] => only,
            _ => return None,
        };
        let opponent = game.seats[me.other()].player;
        if rated_games(opponent, variant, changes).len() > 1 {
            return None;
        }
        let outcome = match game.ending.and_then(|ending| ending.winner) {
            Some(winner) if winner == me => Outcomes::WIN,
            Some(_) => Outcomes::LOSS,
            None => Outcomes::DRAW,
        };
        let config = Glicko2Config::new();
        Some(
            glicko2(
                &self.before(player, variant),
                &self.before(opponent, variant),
                &outcome,
                &config,
            )
            .0,
        )
    }

    fn before(&self, player: PlayerId, variant: Variant) -> Glicko2Rating {
        self.0.get(&(player, variant)).copied().unwrap_or_default()
    }
}

/// The rated games of `player` that ended in this batch, each with its side.
fn rated_games(player: PlayerId, variant: Variant, changes: &Changes) -> Vec<(&GameRecord, Mark)> {
    let rated = changes
        .started
        .iter()
        .chain(&changes.played)
        .filter(|game| game.variant() == variant && is_rated(game));
    rated.filter_map(|game| Some((game, game.seats.find(|seat| seat.player == player)?))).collect()
}

/// The rule is written again here, so that a mistake in the manager's shows.
fn is_rated(game: &GameRecord) -> bool {
    let ByMark { x, o } = game.seats;
    let has_result = game.ending.is_some_and(|ending| ending.reason != Reason::Aborted);
    has_result && x.claimed && o.claimed && x.player != o.player
}
