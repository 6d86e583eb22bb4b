//! Who came where in a play-off. Points are counted in halves, so that ties are exact.

use std::cmp::Reverse;

use ttt_protocol::Mark;
use ttt_protocol::internal::ByMark;

pub struct Standings {
    /// Best first.
    pub rows: Vec<StandingsRow>,
    /// What each entrant took from each other one, if they have met.
    halves: Vec<Vec<Option<u32>>>,
}

#[derive(Clone, Copy, Default)]
pub struct StandingsRow {
    pub rank: usize,
    /// A place in the list of entrants.
    pub entrant: usize,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl StandingsRow {
    pub fn points(self) -> f64 {
        f64::from(self.halves()) / 2.0
    }

    fn halves(self) -> u32 {
        2 * self.wins + self.draws
    }

    /// Counts a game that it played as `side`, and returns the halves that it earned.
    fn count(&mut self, side: Mark, winner: Option<Mark>) -> u32 {
        let before = self.halves();
        match winner {
            Some(winner) if winner == side => self.wins += 1,
            Some(_) => self.losses += 1,
            None => self.draws += 1,
        }
        self.halves() - before
    }
}

impl Standings {
    /// `games` gives the entrants on each side, and the winner.
    pub fn new(
        entrants: usize,
        games: impl Iterator<Item = (ByMark<usize>, Option<Mark>)>,
    ) -> Self {
        let mut rows: Vec<_> = (0..entrants)
            .map(|entrant| StandingsRow { entrant, ..StandingsRow::default() })
            .collect();
        let mut halves = vec![vec![None; entrants]; entrants];
        for (sides, winner) in games {
            for mark in Mark::ALL {
                let row = &mut rows[sides[mark]];
                let earned = row.count(mark, winner);
                *halves[sides[mark]][sides[mark.other()]].get_or_insert(0) += earned;
            }
        }

        // Points come first, then the points among those who are tied, and then wins.
        let merit = |row: &StandingsRow| {
            let tied = rows.iter().filter(|other| other.halves() == row.halves());
            let among_tied: u32 = tied.filter_map(|other| halves[row.entrant][other.entrant]).sum();
            (row.halves(), among_tied, row.wins)
        };
        let merits: Vec<_> = rows.iter().map(merit).collect();
        for row in &mut rows {
            row.rank = 1 + merits.iter().filter(|&&other| other > merits[row.entrant]).count();
        }
        rows.sort_by_key(|row| Reverse(merits[row.entrant]));
        Self { rows, halves }
    }

    /// Ranks the entrants in this `order` instead, best first.
    pub fn reorder(&mut self, order: &[usize]) {
        self.rows.sort_by_key(|row| row.entrant);
        let ranked =
            |(rank, &entrant): (usize, &usize)| StandingsRow { rank, ..self.rows[entrant] };
        self.rows = (1..).zip(order).map(ranked).collect();
    }

    /// The points that `one` took from `other`, if they have met.
    pub fn points_against(&self, one: StandingsRow, other: StandingsRow) -> Option<f64> {
        self.halves[one.entrant][other.entrant].map(|halves| f64::from(halves) / 2.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each entrant's rank, after games in which the first of a pair won, and drawn ones.
    fn ranks(won: &[(usize, usize)], drawn: &[(usize, usize)]) -> [usize; 4] {
        let won = won.iter().map(|&(x, o)| (ByMark { x, o }, Some(Mark::X)));
        let drawn = drawn.iter().map(|&(x, o)| (ByMark { x, o }, None));
        let rows = Standings::new(4, won.chain(drawn)).rows;
        assert!(rows.is_sorted_by_key(|row| row.rank));
        [0, 1, 2, 3].map(|entrant| rows.iter().find(|row| row.entrant == entrant).unwrap().rank)
    }

    #[test]
    fn ties_go_by_games_between_the_tied_before_wins() {
        assert_eq!(ranks(&[(0, 2), (0, 3), (1, 0)], &[(1, 2), (1, 3)]), [2, 1, 3, 3]);
    }

    #[test]
    fn then_by_wins_and_then_they_share_a_rank() {
        assert_eq!(ranks(&[(1, 2), (3, 1), (3, 2)], &[(0, 1), (0, 2), (0, 3)]), [3, 2, 4, 1]);
        assert_eq!(ranks(&[(0, 3), (1, 3), (2, 3), (0, 1), (1, 2), (2, 0)], &[]), [1, 1, 1, 4]);
    }
}
