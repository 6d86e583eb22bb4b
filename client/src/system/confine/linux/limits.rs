//! How much a confined player may use.

/// For one process, and for all of a player's together.
pub const MOST_MEMORY: u64 = 1 << 30;
pub const LARGEST_FILE: u64 = 128 << 20;
/// For its folder, with the files that were handed in.
pub const MOST_DISK: u64 = 256 << 20;
pub const MOST_PROCESSES: usize = 256;

/// Why a player's processes were ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Excess {
    #[error("it used more than the limit of {} MiB of memory", MOST_MEMORY >> 20)]
    Memory,
    #[error("its files grew past the limit of {} MiB", MOST_DISK >> 20)]
    Disk,
    #[error("it started more than the limit of {MOST_PROCESSES} processes")]
    Processes,
}
