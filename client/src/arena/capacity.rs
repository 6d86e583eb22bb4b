//! How many players this computer can keep running at once.

use sysinfo::System;

/// Three pipes, and a handle on the process.
const FILES_A_PLAYER: u64 = 4;

/// For the client itself, and for a process while it starts.
const RESERVED_FILES: u64 = 24;

pub struct Capacity {
    /// By the limit on open files.
    most_players: usize,
    /// Half of what was free at the start, since players grow as they play.
    memory_to_leave: u64,
}

impl Capacity {
    /// Raises the limit on open files as far as `players` need, and the system allows.
    pub fn for_players(players: usize) -> Self {
        let wanted = RESERVED_FILES + FILES_A_PLAYER * players as u64;
        let files = rlimit::increase_nofile_limit(wanted).unwrap_or(wanted).min(wanted);
        let most_players = files.saturating_sub(RESERVED_FILES) / FILES_A_PLAYER;
        Self {
            most_players: usize::try_from(most_players).unwrap_or(players),
            memory_to_leave: available_memory() / 2,
        }
    }

    /// How many of `players` may think or start at once, if `wanted` should.
    pub fn jobs(&self, wanted: usize, players: usize) -> usize {
        if players <= self.most_players {
            return wanted;
        }
        // In a play-off each job has two players, and a third may be starting.
        wanted.min(self.most_players / 3).max(1)
    }

    /// Whether `players` may run, going by the memory that those which run already have left.
    pub fn allows(&self, players: usize) -> bool {
        players <= self.most_players && available_memory() >= self.memory_to_leave
    }
}

fn available_memory() -> u64 {
    // Where it is unknown, it sets no limit.
    let Ok(mut system) = System::new() else { return u64::MAX };
    system.refresh_memory();
    // A container counts its cached files as used, though they make way for processes.
    let in_container = system.cgroup_limits().map(|it| it.total_memory.saturating_sub(it.rss));
    system.available_memory().min(in_container.unwrap_or(u64::MAX))
}
