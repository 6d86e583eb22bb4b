//! Keeps one address from claiming every good name.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::Instant;

use ttt_protocol::wire::{Code, Problem};

use crate::limits;

/// How many names each address has claimed in the current period.
pub(super) struct ClaimCounts {
    since: Instant,
    counts: HashMap<IpAddr, u32>,
}

impl ClaimCounts {
    pub fn new(now: Instant) -> Self {
        Self { since: now, counts: HashMap::new() }
    }

    /// Counts one claim, unless the address has had its share.
    pub fn count(&mut self, address: IpAddr, now: Instant) -> Result<(), Problem> {
        let address = address.to_canonical();
        if address.is_loopback() {
            return Ok(());
        }
        if now >= self.since + limits::CLAIM_PERIOD
            || self.counts.len() >= limits::CLAIMING_ADDRESSES
        {
            *self = Self::new(now);
        }
        let count = self.counts.entry(subscriber(address)).or_default();
        if *count >= limits::CLAIMS {
            let why = format!(
                "one address may claim {} names an hour; wait, or play without a token",
                limits::CLAIMS
            );
            return Err(Problem::new(Code::Limit, why));
        }
        *count += 1;
        Ok(())
    }
}

/// One IPv6 subscriber has a whole /64 to choose from.
fn subscriber(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(v6) => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_subscriber_has_its_share_in_each_period() {
        let now = Instant::now();
        let mut claims = ClaimCounts::new(now);
        let mut granted = |address: &str, now| {
            (0..3_000).filter(|_| claims.count(address.parse().unwrap(), now).is_ok()).count()
        };
        assert_eq!(granted("192.0.2.1", now), 2_000);
        assert_eq!(granted("::ffff:192.0.2.1", now), 0);
        assert_eq!(granted("2001:db8::1", now), 2_000);
        assert_eq!(granted("2001:db8::2", now), 0);
        assert_eq!(granted("::ffff:127.0.0.1", now), 3_000);
        assert_eq!(granted("192.0.2.1", now + limits::CLAIM_PERIOD), 2_000);
    }
}
