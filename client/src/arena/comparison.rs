//! Two players against each other on equal terms: pairs of games, each from one opening.
//!
//! The pairs are cut into portions, and each portion gets players that start afresh. What a player has
//! seen then never depends on how many portions run at once, so a seed repeats a run.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;

use futures_util::{StreamExt, TryStreamExt, stream};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use ttt_protocol::wire::GameId;

use super::local_game::{PlayedGame, play_both_sides};
use super::openings::random_opening;
use super::settings::RunSettings;
use crate::player::{NamedSpec, Player};

/// A smaller portion would spend too much of its time on starting the players.
const FEWEST_PAIRS_IN_A_PORTION: usize = 8;
const MOST_PORTIONS: usize = 64;

/// The openings get their seeds as a player would, from the place after the last.
const PLACE_OF_OPENINGS: usize = 2;

/// The first player is X in the first game, and O in the second.
pub type GamePair = [PlayedGame; 2];

pub struct Comparison {
    pub names: [String; 2],
    pub pairs: Vec<GamePair>,
    /// It was stopped early.
    pub partial: bool,
    /// What has stopped it, if that was no signal.
    pub failure: Option<anyhow::Error>,
}

struct Run<'a> {
    players: &'a [NamedSpec; 2],
    settings: &'a RunSettings<'a>,
    pairs_in_all: usize,
    names: OnceCell<[String; 2]>,
    /// Each pair is put here as it ends, so that a run which is stopped keeps it.
    played: RefCell<Vec<GamePair>>,
}

/// It stops early if a player does not load, or the computer fails, and keeps the pairs until then.
pub async fn compare(
    players: &[NamedSpec; 2],
    pairs_in_all: usize,
    settings: &RunSettings<'_>,
) -> Comparison {
    let run =
        Run { players, settings, pairs_in_all, names: OnceCell::new(), played: RefCell::default() };
    let work = stream::iter(portions(pairs_in_all, settings.options.tells_results))
        .map(|portion| run.play_portion(portion))
        .buffer_unordered(settings.jobs)
        .try_collect::<()>();
    let finished = settings.stop.run_until_cancelled(work).await;
    let partial = !matches!(finished, Some(Ok(())));

    let mut pairs = run.played.take();
    pairs.sort_by_key(|[first, _]| first.id);
    let names = run.names.into_inner().unwrap_or_else(|| players.each_ref().map(NamedSpec::name));
    Comparison { names, pairs, partial, failure: finished.and_then(Result::err) }
}

/// A player that learns must hear of all its games, and save what it has learned only once.
fn portions(pairs: usize, players_learn: bool) -> impl Iterator<Item = Range<usize>> {
    let most_portions = if players_learn { 1 } else { MOST_PORTIONS };
    let size = pairs.div_ceil(most_portions).max(FEWEST_PAIRS_IN_A_PORTION);
    (0..pairs).step_by(size).map(move |first| first..pairs.min(first + size))
}

impl Run<'_> {
    async fn play_portion(&self, pairs: Range<usize>) -> anyhow::Result<()> {
        let load = |place: usize| {
            let seed = self.settings.seed_for(place, pairs.start);
            self.players[place].load_or_explain(self.settings.options, seed)
        };
        let (first, second) = tokio::try_join!(load(0), load(1))?;
        self.names.get_or_init(|| [&first, &second].map(|player| player.name().to_owned()));
        for number in pairs {
            self.play_pair(number, &first, &second).await?;
        }
        tokio::join!(first.finish(), second.finish());
        Ok(())
    }

    async fn play_pair(
        &self,
        number: usize,
        first: &Player,
        second: &Player,
    ) -> anyhow::Result<()> {
        let settings = self.settings;
        let mut rng =
            Xoshiro256PlusPlus::seed_from_u64(settings.seed_for(PLACE_OF_OPENINGS, number));
        let opening = random_opening(settings.options.variant, &mut rng);
        let first_game = GameId(2 * number as u64 + 1);
        let mut games = Vec::new();
        let players = [(0, first), (1, second)];
        play_both_sides(players, first_game, opening, settings.move_time, |game| games.push(game))
            .await?;

        let mut played = self.played.borrow_mut();
        played.extend(GamePair::try_from(games).ok());
        (settings.progress)(played.len() as u64, self.pairs_in_all as u64);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pair_is_in_one_portion_and_learners_have_only_one() {
        for pairs in [1, 8, 9, 100, 10_001] {
            assert!(portions(pairs, false).flatten().eq(0..pairs));
            assert!(portions(pairs, false).count() <= MOST_PORTIONS);
            assert_eq!(
                portions(pairs, true).map(|portion| portion.len()).collect::<Vec<_>>(),
                [pairs]
            );
        }
    }
}
