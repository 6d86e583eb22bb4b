//! Who meets whom in a round robin, and in which order.
//!
//! Only so many players are kept running, so that a class of any size fits in memory. So the pairs
//! are cut into stages, each of which needs only that many.

/// The most players that run at once. A Racket process takes 100 to 250 MB.
pub(super) const MOST_RUNNING: usize = 24;

/// Two places in the list of entrants, the lower first.
pub(super) type Pair = [usize; 2];

/// Every pair once, in stages of at most [`MOST_RUNNING`] players.
pub(super) fn stages(entrants: usize) -> Vec<Vec<Pair>> {
    // The entrants are cut into groups. A stage is one group against another, or within itself.
    let group_size = if entrants <= MOST_RUNNING { MOST_RUNNING } else { MOST_RUNNING / 2 };
    let groups = |pair: &Pair| pair.map(|entrant| entrant / group_size);
    // Pairs with the same sum have no player in common, so they can play at once.
    let slot = |[a, b]: &Pair| (a + b) % entrants.min(group_size);

    let mut pairs: Vec<Pair> =
        (0..entrants).flat_map(|a| (a + 1..entrants).map(move |b| [a, b])).collect();
    pairs.sort_by_key(|pair| (groups(pair), slot(pair)));
    pairs.chunk_by(|one, other| groups(one) == groups(other)).map(<[_]>::to_vec).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_pair_meets_once_and_few_players_run_at_a_time() {
        for entrants in [0, 1, 2, 7, MOST_RUNNING, MOST_RUNNING + 1, 100] {
            let stages = stages(entrants);
            let pairs = stages.concat();
            assert_eq!(pairs.len(), entrants * entrants.saturating_sub(1) / 2);
            assert_eq!(pairs.iter().collect::<HashSet<_>>().len(), pairs.len());
            for stage in stages {
                assert!(stage.iter().flatten().collect::<HashSet<_>>().len() <= MOST_RUNNING);
            }
        }
    }
}
