//! Reads the times and sides that flags take.

use std::time::Duration;

use anyhow::{Context, bail, ensure};
use ttt_protocol::Mark;
use ttt_protocol::internal::{LONGEST_PAUSE, MOVE_MS, milliseconds};

/// Reads a player's time. With none at all, every player would fail.
pub fn time_limit(text: &str) -> anyhow::Result<Duration> {
    let time = duration(text)?;
    ensure!(!time.is_zero(), "no player can answer in no time; give one such as 10s");
    Ok(time)
}

/// Reads a time such as `500ms`, short enough that no clock overflows.
pub fn duration(text: &str) -> anyhow::Result<Duration> {
    let time = humantime::parse_duration(text)?;
    ensure!(time <= Duration::from_hours(24 * 365), "the longest time is 365 days");
    Ok(time)
}

pub fn side(text: &str) -> anyhow::Result<Mark> {
    match text {
        "x" | "X" => Ok(Mark::X),
        "o" | "O" => Ok(Mark::O),
        _ => bail!("a side is x, who moves first, or o"),
    }
}

/// Reads the time for a move on a server.
pub fn clock(text: &str) -> anyhow::Result<Duration> {
    const RANGE: &str = "a clock is a time from 100ms to 1h, such as 3s";
    let time = humantime::parse_duration(text).ok().context(RANGE)?;
    ensure!(MOVE_MS.contains(&milliseconds(time)), RANGE);
    Ok(time)
}

/// Reads the time between an entrant's games.
pub fn pause(text: &str) -> anyhow::Result<Duration> {
    const RANGE: &str = "a pause is a time from 0s to 1m, such as 5s";
    let time = humantime::parse_duration(text).ok().context(RANGE)?;
    ensure!(time <= LONGEST_PAUSE, RANGE);
    Ok(time)
}
