//! Times a player. Time in which the client did not run, as after Ctrl-Z, is left out.

use std::pin::pin;
use std::time::{Duration, Instant};

use tokio::time::sleep;
use ttt_protocol::internal::RunningClock;

/// It takes a long gap between two readings for a pause, so every wait that is to count goes
/// through [`timeout`](Self::timeout).
pub struct Stopwatch {
    began: Instant,
    clock: RunningClock,
}

impl Stopwatch {
    pub fn start() -> Self {
        let began = Instant::now();
        Self { began, clock: RunningClock::new(began) }
    }

    pub fn elapsed(&mut self) -> Duration {
        let now = Instant::now();
        let shown = self.clock.read(now);
        let elapsed = shown.saturating_duration_since(self.began);
        // The clock counts a pause as one tick, which may be all the time that a move has.
        if shown < now { elapsed.saturating_sub(RunningClock::TICK) } else { elapsed }
    }

    /// The result of `work`, or `None` once the stopwatch shows `limit`.
    pub async fn timeout<T>(
        &mut self,
        limit: Duration,
        work: impl Future<Output = T>,
    ) -> Option<T> {
        let mut work = pin!(work);
        loop {
            let left = limit.checked_sub(self.elapsed())?;
            tokio::select! {
                biased;
                result = &mut work => return Some(result),
                () = sleep(left.min(RunningClock::TICK)) => {}
            }
        }
    }

    /// Waits for `work`, and counts the time.
    pub async fn during<T>(&mut self, work: impl Future<Output = T>) -> T {
        self.timeout(Duration::MAX, work).await.expect("no wait is that long")
    }
}

/// As [`tokio::time::timeout`], but a pause does not count.
pub async fn timeout<T>(limit: Duration, work: impl Future<Output = T>) -> Option<T> {
    Stopwatch::start().timeout(limit, work).await
}
