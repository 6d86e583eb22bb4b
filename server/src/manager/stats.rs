//! A name's rating and results.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use ttt_protocol::Mark;
use ttt_protocol::internal::{ByMark, Rating, Results};
use ttt_protocol::wire::{GameId, Kind};

/// The part of an account that every game changes. It has one for each variant.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlayerStats {
    pub glicko: Glicko2Rating,
    /// What it was in its latest rated game.
    pub kind: Kind,
    pub results: Results,
    /// Its highest-numbered game, rated or not.
    pub last_game: Option<GameId>,
}

impl PlayerStats {
    pub fn has_rated_game(&self) -> bool {
        self.results != Results::default()
    }

    /// The rating, as it is shown.
    #[expect(clippy::cast_possible_truncation, reason = "both are within a few thousand")]
    pub fn rating(&self) -> Rating {
        Rating {
            points: self.glicko.rating.round() as i32,
            deviation: self.glicko.deviation.round() as i32,
        }
    }
}

/// Both players' stats after a rated game.
pub(super) fn rate(mut stats: ByMark<PlayerStats>, winner: Option<Mark>) -> ByMark<PlayerStats> {
    let for_x = match winner {
        Some(Mark::X) => Outcomes::WIN,
        Some(Mark::O) => Outcomes::LOSS,
        None => Outcomes::DRAW,
    };
    let (x, o) = glicko2(&stats.x.glicko, &stats.o.glicko, &for_x, &Glicko2Config::new());
    stats.x.glicko = clamped(x);
    stats.o.glicko = clamped(o);

    if let Some(winner) = winner {
        stats[winner].results.wins += 1;
        stats[winner.other()].results.losses += 1;
    } else {
        stats.x.results.draws += 1;
        stats.o.results.draws += 1;
    }
    stats
}

/// Glicko-2 can run away to infinity on staged results, such as long streaks that alternate.
fn clamped(glicko: Glicko2Rating) -> Glicko2Rating {
    Glicko2Rating {
        rating: glicko.rating.clamp(0.0, 4_000.0),
        deviation: glicko.deviation.min(350.0),
        volatility: glicko.volatility.min(0.1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_win_between_newcomers() {
        let ByMark { x, o } = rate(ByMark::default(), Some(Mark::X));
        assert_eq!(x.rating(), Rating { points: 1662, deviation: 290 });
        assert_eq!(o.rating(), Rating { points: 1338, deviation: 290 });
        assert_eq!(x.results, Results { wins: 1, draws: 0, losses: 0 });
        assert_eq!(o.results, Results { wins: 0, draws: 0, losses: 1 });
    }

    #[test]
    fn staged_streaks_leave_ratings_in_range() {
        for streak in [1, 30, 1_000, 50_000] {
            let mut stats = ByMark::default();
            for game in 0..100_000 {
                stats = rate(stats, Some(Mark::ALL[game / streak % 2]));
                let Glicko2Rating { rating, deviation, volatility } = stats.x.glicko;
                assert!((0.0..=4_000.0).contains(&rating) && deviation > 0.0 && volatility > 0.0);
            }
        }
    }
}
