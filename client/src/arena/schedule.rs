//! Who meets whom in a round robin, and in which order.
//!
//! Only so many players are kept running, so that a class of any size fits in memory. The pairs
//! therefore play in shifts. A large class is cut into groups, and a shift is all pairs between two
//! groups, or within one. With groups of two, four players would play `01`, then `02 03 12 13`, and
//! then `23`.

use std::collections::BTreeMap;

/// The most players that run at once. A Racket process takes 100 to 250 MB.
pub(super) const MOST_RUNNING: usize = 24;

/// Two places in the list of entrants, the lower first.
pub(super) type Pair = [usize; 2];

/// Every pair once, in shifts of at most [`MOST_RUNNING`] players.
pub(super) fn shifts(entrants: usize) -> Vec<Vec<Pair>> {
    let group_size = if entrants <= MOST_RUNNING { entrants } else { MOST_RUNNING / 2 };
    let mut by_groups: BTreeMap<Pair, Vec<Pair>> = BTreeMap::new();
    for a in 0..entrants {
        for b in a + 1..entrants {
            by_groups.entry([a / group_size, b / group_size]).or_default().push([a, b]);
        }
    }
    let mut shifts: Vec<Vec<Pair>> = by_groups.into_values().collect();
    for shift in &mut shifts {
        // Pairs with the same sum have no player in common, so they can play at once.
        shift.sort_by_key(|[a, b]| (a + b) % group_size);
    }
    shifts
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_pair_meets_once_and_few_players_run_at_a_time() {
        for entrants in [0, 1, 2, 7, MOST_RUNNING, MOST_RUNNING + 1, 100] {
            let shifts = shifts(entrants);
            let pairs = shifts.concat();
            assert_eq!(pairs.len(), entrants * entrants.saturating_sub(1) / 2);
            assert_eq!(pairs.iter().collect::<HashSet<_>>().len(), pairs.len());
            for shift in shifts {
                assert!(shift.iter().flatten().collect::<HashSet<_>>().len() <= MOST_RUNNING);
            }
        }
    }
}
