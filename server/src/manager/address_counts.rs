//! How often each address has lately done something, such as claim a name.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::limits;
use crate::peer_address::PeerAddress;

/// Each address has a period of its own, which begins with the first thing that it does.
pub(super) struct AddressCounts {
    period: Duration,
    counts: HashMap<PeerAddress, Count>,
}

struct Count {
    count: usize,
    until: Instant,
}

/// How many games each address may start in a minute, and has started.
pub(super) struct GameRate {
    pub most: usize,
    pub started: AddressCounts,
}

impl AddressCounts {
    pub fn new(period: Duration) -> Self {
        Self { period, counts: HashMap::new() }
    }

    pub fn count(&self, address: PeerAddress, now: Instant) -> usize {
        self.counts.get(&address).filter(|own| now < own.until).map_or(0, |own| own.count)
    }

    pub fn add(&mut self, address: PeerAddress, now: Instant) {
        if let Some(own) = self.counts.get_mut(&address).filter(|own| now < own.until) {
            own.count += 1;
            return;
        }
        if self.counts.len() >= limits::COUNTED_ADDRESSES {
            self.counts.clear();
        }
        self.counts.insert(address, Count { count: 1, until: now + self.period });
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    #[test]
    fn each_address_has_a_count_and_a_period_of_its_own() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let [ann, bob] = [1, 2].map(|host| IpAddr::from([192, 0, 2, host]).into());
        let mut counts = AddressCounts::new(Duration::from_mins(1));
        counts.add(ann, at(0));
        counts.add(ann, at(59));
        counts.add(bob, at(59));
        assert_eq!([ann, bob].map(|own| counts.count(own, at(59))), [2, 1]);
        assert_eq!([ann, bob].map(|own| counts.count(own, at(60))), [0, 1]);
        counts.add(ann, at(60));
        assert_eq!(counts.count(ann, at(60)), 1);
    }
}
