//! Ends a player whose processes or files, taken together, grow past their limits.
//!
//! Without root, the kernel limits only each process and each file. So one thread adds them up.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;
use std::{io, thread};

use rustix::process::{Pid, Signal, kill_process_group};
use walkdir::WalkDir;

use super::limits::{Excess, MOST_DISK, MOST_MEMORY, MOST_PROCESSES};
use super::usage::{Usage, share_of_memory, usage_by_group};

const LOOK_EVERY: Duration = Duration::from_millis(200);

/// Even an empty file takes up a block.
const LEAST_FILE_BYTES: u64 = 4096;

static WATCHED: Mutex<Watched> = Mutex::new(Watched { has_thread: false, groups: BTreeMap::new() });

struct Watched {
    has_thread: bool,
    groups: BTreeMap<u32, Arc<Group>>,
}

struct Group {
    id: u32,
    folder: PathBuf,
    excess: OnceLock<Excess>,
}

/// Watches a process group, until it is dropped.
pub struct Monitor(Arc<Group>);

impl Monitor {
    pub fn watch(id: u32, folder: &Path) -> io::Result<Self> {
        let mut watched = watched();
        if !watched.has_thread {
            thread::Builder::new().spawn(keep_watch)?;
            watched.has_thread = true;
        }
        let group = Arc::new(Group { id, folder: folder.to_owned(), excess: OnceLock::new() });
        watched.groups.insert(id, group.clone());
        Ok(Self(group))
    }

    /// Why the group was ended, if it was.
    pub fn excess(&self) -> Option<Excess> {
        self.0.excess.get().copied()
    }
}

impl Drop for Monitor {
    fn drop(&mut self) {
        watched().groups.remove(&self.0.id);
    }
}

fn watched() -> MutexGuard<'static, Watched> {
    WATCHED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn keep_watch() {
    let mut earlier = BTreeMap::<u32, Usage>::new();
    loop {
        thread::sleep(LOOK_EVERY);
        let usages = usage_by_group();
        let groups: Vec<_> = watched().groups.values().cloned().collect();
        for group in groups {
            let Some(usage) = usages.get(&group.id) else { continue };
            // In a play-off most players wait, and their folders need not be measured.
            let ticks_before = earlier.get(&group.id).map(|usage| usage.processor_ticks);
            let has_run = ticks_before != Some(usage.processor_ticks);
            if has_run && let Some(excess) = excess(usage, &group.folder) {
                group.end(excess);
            }
        }
        earlier = usages;
    }
}

impl Group {
    fn end(&self, excess: Excess) {
        self.excess.get_or_init(|| excess);
        // Once it is no longer watched, its number may be another group's.
        let watched = watched();
        let leader = self.id.try_into().ok().and_then(Pid::from_raw);
        if let Some(leader) = leader.filter(|_| watched.groups.contains_key(&self.id)) {
            // It fails only if they have ended already.
            kill_process_group(leader, Signal::KILL).ok();
        }
    }
}

fn excess(usage: &Usage, folder: &Path) -> Option<Excess> {
    let resident = usage.processes.iter().map(|(_, bytes)| bytes);
    // A forked process shares most of its memory, but what is its own takes longer to find out.
    let own = usage.processes.iter().map(|&(id, bytes)| share_of_memory(id).unwrap_or(bytes));
    if usage.processes.len() > MOST_PROCESSES {
        Some(Excess::Processes)
    } else if resident.sum::<u64>() > MOST_MEMORY && own.sum::<u64>() > MOST_MEMORY {
        Some(Excess::Memory)
    } else {
        is_too_large(folder).then_some(Excess::Disk)
    }
}

fn is_too_large(folder: &Path) -> bool {
    let mut bytes = 0;
    for entry in WalkDir::new(folder) {
        match entry.and_then(|entry| entry.metadata()) {
            Ok(metadata) => bytes += metadata.len().max(LEAST_FILE_BYTES),
            // It has made a folder that cannot be listed, which could hide any amount.
            Err(error) if is_denied(&error) => return true,
            Err(_) => {}
        }
        if bytes > MOST_DISK {
            return true;
        }
    }
    false
}

fn is_denied(error: &walkdir::Error) -> bool {
    error.io_error().is_some_and(|cause| cause.kind() == io::ErrorKind::PermissionDenied)
}
