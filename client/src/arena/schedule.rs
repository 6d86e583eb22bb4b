//! Who meets whom in a round robin, and in which order.
//!
//! Where the computer cannot keep all players running, the pairs play in shifts. The class is then
//! cut into groups, and a shift is all pairs between two groups, or within one. With groups of two,
//! four players would play `01`, then `02 03 12 13`, and then `23`.

use std::collections::BTreeMap;

/// Two places in the list of entrants.
pub(super) type Pair = [usize; 2];

/// Two groups of this size can be running together, or else all the entrants can.
pub(super) fn group_size(entrants: usize, most_running: usize) -> usize {
    if entrants <= most_running {
        entrants
    } else {
        // Rounded, so that a seed repeats a run although the free memory is never quite the same.
        1 << (most_running / 2).max(1).ilog2()
    }
}

/// Every pair once, the lower place first, in shifts of at most `most_running` players, or of two.
pub(super) fn shifts(entrants: usize, most_running: usize) -> Vec<Vec<Pair>> {
    let group_size = group_size(entrants, most_running);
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
        for (entrants, most) in
            [(0, 0), (1, 1), (2, 2), (7, 0), (7, 3), (24, 24), (25, 24), (100, 9)]
        {
            let shifts = shifts(entrants, most);
            let pairs = shifts.concat();
            assert_eq!(pairs.len(), entrants * entrants.saturating_sub(1) / 2);
            assert_eq!(pairs.iter().collect::<HashSet<_>>().len(), pairs.len());
            for shift in shifts {
                assert!(shift.iter().flatten().collect::<HashSet<_>>().len() <= most.max(2));
            }
        }
    }
}
