//! A clock that stands still while its process does not run, as after Ctrl-Z or on a frozen
//! machine. Such time is no player's.

use std::time::{Duration, Instant};

/// It knows a pause by a gap between two readings, so whoever times something reads it at least
/// every [`TICK`](Self::TICK).
#[derive(Clone, Copy, Debug)]
pub struct RunningClock {
    last_reading: Instant,
    paused: Duration,
}

impl RunningClock {
    /// How often it must be read. A pause counts as this much, so that time passes even on a
    /// machine that is always late.
    pub const TICK: Duration = Duration::from_millis(50);

    /// A longer gap between two readings is a pause.
    pub const LONGEST_GAP: Duration = Duration::from_millis(150);

    /// A clock that shows `now`.
    pub fn new(now: Instant) -> Self {
        Self { last_reading: now, paused: Duration::ZERO }
    }

    /// What it shows at the real time `now`.
    pub fn read(&mut self, now: Instant) -> Instant {
        let gap = now.saturating_duration_since(self.last_reading);
        if gap > Self::LONGEST_GAP {
            self.paused += gap.saturating_sub(Self::TICK);
        }
        self.last_reading = now;
        now.checked_sub(self.paused).unwrap_or(now)
    }

    /// Lets all the time until `now` count, however long ago the last reading was.
    pub fn run_until(&mut self, now: Instant) {
        self.last_reading = now;
    }

    /// The real time at which to read it next, on the way to a `deadline` that it will show.
    pub fn next_reading(&self, deadline: Instant) -> Instant {
        (deadline + self.paused).min(self.last_reading + Self::TICK)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_counts_as_one_tick_and_puts_deadlines_off() {
        let start = Instant::now();
        let at = |millis| start + Duration::from_millis(millis);
        let mut clock = RunningClock::new(start);
        assert_eq!(clock.read(at(150)), at(150));
        assert_eq!(clock.read(at(9_150)), at(200));
        assert_eq!(clock.next_reading(at(210)), at(9_160));
        assert_eq!(clock.next_reading(at(999)), at(9_200));
        clock.run_until(at(10_150));
        assert_eq!(clock.read(at(10_150)), at(1_200));
    }
}
