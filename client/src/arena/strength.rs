//! How much stronger one player is than another, and how sure that is.
//!
//! The two games of a pair share an opening, so it is the pairs that are independent trials.

use std::collections::HashSet;

use serde::Serialize;

use super::comparison::GamePair;
use super::local_game::PlayedGame;

/// 95% of a normal distribution lies within this many standard deviations.
const Z: f64 = 1.96;

/// The first player's, in Elo. A figure that has no bound is `None`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strength {
    pub elo: Option<f64>,
    pub elo_low: Option<f64>,
    pub elo_high: Option<f64>,
    /// How many of the pairs differ in their moves. Only those add confidence.
    pub distinct_pairs: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Conclusion {
    Stronger,
    Weaker,
    Unclear,
}

impl Strength {
    /// There must be a pair.
    pub fn of(pairs: &[GamePair]) -> Self {
        let score = |[one, other]: &GamePair| f64::midpoint(points(one), points(other));
        let scores: Vec<f64> = pairs.iter().map(score).collect();
        let distinct: HashSet<_> =
            pairs.iter().map(|[one, other]| [one.moves, other.moves]).collect();
        Self::from_scores(&scores, distinct.len())
    }

    pub fn conclusion(self) -> Conclusion {
        if self.elo_low.is_some_and(|low| low > 0.0) {
            Conclusion::Stronger
        } else if self.elo_high.is_some_and(|high| high < 0.0) {
            Conclusion::Weaker
        } else {
            Conclusion::Unclear
        }
    }

    /// Each score is the share of a pair's points, from 0 to 1.
    ///
    /// The interval is the normal one, but its lower end is found as if one more pair had been lost,
    /// and its upper end as if one more had been won. So a few games, or games that all end alike,
    /// give no false certainty.
    #[expect(clippy::cast_precision_loss, reason = "there are far fewer than 2^52 pairs")]
    fn from_scores(scores: &[f64], distinct_pairs: usize) -> Self {
        let count = scores.len() as f64;
        let mean = scores.iter().sum::<f64>() / count;
        let mean_square = scores.iter().map(|score| score * score).sum::<f64>() / count;

        let distinct = distinct_pairs as f64;
        let bound = |added_score: f64, deviations: f64| {
            let trials = distinct + 1.0;
            let centre = (distinct * mean + added_score) / trials;
            let variance = (distinct * mean_square + added_score.powi(2)) / trials - centre.powi(2);
            elo(centre + deviations * (variance.max(0.0) / trials).sqrt())
        };
        Self { elo: elo(mean), elo_low: bound(0.0, -Z), elo_high: bound(1.0, Z), distinct_pairs }
    }
}

/// What the first player got from a game.
fn points(game: &PlayedGame) -> f64 {
    match game.ending.winner {
        Some(winner) if game.sides[winner] == 0 => 1.0,
        Some(_) => 0.0,
        None => 0.5,
    }
}

/// The difference in rating at which this share of the points is expected.
fn elo(score: f64) -> Option<f64> {
    (0.0 < score && score < 1.0).then(|| 400.0 * (score / (1.0 - score)).log10())
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IndexedRandom;

    use super::*;

    fn all_distinct(scores: &[f64]) -> Strength {
        Strength::from_scores(scores, scores.len())
    }

    /// In how many of 1,000 runs the interval holds the truth. A pair's score is one of `outcomes`.
    fn coverage(outcomes: &[f64], pairs: usize) -> usize {
        let truth = all_distinct(outcomes).elo.unwrap();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut holds_the_truth = || {
            let scores: Vec<_> = (0..pairs).map(|_| *outcomes.choose(&mut rng).unwrap()).collect();
            let Strength { elo_low, elo_high, .. } = all_distinct(&scores);
            elo_low.is_none_or(|low| low <= truth) && elo_high.is_none_or(|high| truth <= high)
        };
        (0..1000).filter(|_| holds_the_truth()).count()
    }

    #[test]
    fn the_interval_holds_the_truth_about_95_times_in_100_or_more() {
        let even = [0.0, 0.25, 0.5, 0.5, 0.5, 0.75, 1.0];
        let all_or_nothing = [0.0, 1.0, 1.0];
        let nearly_all_drawn = [[0.5; 30].as_slice(), &[0.25]].concat();
        let lopsided = [[1.0; 18].as_slice(), &[0.75, 0.5]].concat();
        for outcomes in [&even, all_or_nothing.as_slice(), &nearly_all_drawn, &lopsided] {
            for pairs in [2, 10, 100] {
                let covered = coverage(outcomes, pairs);
                assert!(covered >= 930, "{covered} with {pairs} pairs of {outcomes:?}");
            }
        }
        assert!(coverage(&even, 100) < 980, "the interval is wider than it need be");
    }

    #[test]
    fn three_points_in_four_are_191_elo() {
        let strength = all_distinct(&[0.75; 100]);
        assert_eq!(strength.elo.map(f64::round), Some(191.0));
        assert_eq!(strength.conclusion(), Conclusion::Stronger);
        assert_eq!(all_distinct(&[0.25; 100]).conclusion(), Conclusion::Weaker);
    }

    #[test]
    fn games_that_all_end_alike_leave_some_doubt() {
        let drawn = all_distinct(&[0.5; 100]);
        assert_eq!(
            (drawn.elo_high.map(f64::round), drawn.conclusion()),
            (Some(10.0), Conclusion::Unclear)
        );
        assert_eq!(all_distinct(&[1.0; 3]).conclusion(), Conclusion::Unclear);

        let won = all_distinct(&[1.0; 100]);
        assert_eq!((won.elo, won.elo_high, won.conclusion()), (None, None, Conclusion::Stronger));
    }

    #[test]
    fn repeated_pairs_add_no_confidence() {
        assert_eq!(Strength::from_scores(&[0.75; 100], 1), all_distinct(&[0.75]));
    }
}
