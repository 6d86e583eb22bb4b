//! A name's rating and results.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use ttt_protocol::Mark;
use ttt_protocol::internal::{ByMark, Rating};
use ttt_protocol::wire::{GameId, Kind};

/// The part of an account that every game changes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standing {
    pub rating: Glicko2Rating,
    /// What it was in its latest rated game.
    pub kind: Kind,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// Its highest-numbered game, rated or not.
    pub last_game: Option<GameId>,
}

/// Both standings after a rated game.
pub(super) fn rate(mut standings: ByMark<Standing>, winner: Option<Mark>) -> ByMark<Standing> {
    let for_x = match winner {
        Some(Mark::X) => Outcomes::WIN,
        Some(Mark::O) => Outcomes::LOSS,
        None => Outcomes::DRAW,
    };
    let (x, o) = glicko2(&standings.x.rating, &standings.o.rating, &for_x, &Glicko2Config::new());
    for (mark, rating) in [(Mark::X, x), (Mark::O, o)] {
        let standing = &mut standings[mark];
        standing.rating = tamed(rating);
        match winner {
            None => standing.draws += 1,
            Some(winner) if winner == mark => standing.wins += 1,
            Some(_) => standing.losses += 1,
        }
    }
    standings
}

/// Glicko-2 can run away to infinity on staged results, such as long streaks that alternate.
fn tamed(rating: Glicko2Rating) -> Glicko2Rating {
    Glicko2Rating {
        rating: rating.rating.clamp(0.0, 4_000.0),
        deviation: rating.deviation.min(350.0),
        volatility: rating.volatility.min(0.1),
    }
}

/// A rating and its deviation, as they are shown.
#[expect(clippy::cast_possible_truncation, reason = "both are within a few thousand")]
pub fn rounded(rating: f64, deviation: f64) -> Rating {
    Rating { points: rating.round() as i32, deviation: deviation.round() as i32 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_win_between_newcomers() {
        let ByMark { x, o } = rate(ByMark::default(), Some(Mark::X));
        assert_eq!(
            rounded(x.rating.rating, x.rating.deviation),
            Rating { points: 1662, deviation: 290 }
        );
        assert_eq!(
            rounded(o.rating.rating, o.rating.deviation),
            Rating { points: 1338, deviation: 290 }
        );
        assert_eq!([x.wins, x.losses, o.wins, o.losses], [1, 0, 0, 1]);
    }

    #[test]
    fn staged_streaks_leave_ratings_in_range() {
        for streak in [1, 30, 1_000, 50_000] {
            let mut standings = ByMark::default();
            for game in 0..100_000 {
                standings = rate(standings, Some(Mark::ALL[game / streak % 2]));
                let Glicko2Rating { rating, deviation, volatility } = standings.x.rating;
                assert!((0.0..=4_000.0).contains(&rating) && deviation > 0.0 && volatility > 0.0);
            }
        }
    }
}
