//! Ends the players' processes when the client cannot, because it was killed outright.
//!
//! A shell is told of the running groups at each change. Its input ends with the client, however
//! that ends, and it then kills the groups that it last heard of.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

const SCRIPT: &str = "while read -r line; do groups=$line; done; kill -s KILL -- $groups";

static WATCHDOG: Mutex<Watchdog> = Mutex::new(Watchdog { shell: None, groups: BTreeSet::new() });

struct Watchdog {
    /// It is started with the first group.
    shell: Option<ChildStdin>,
    groups: BTreeSet<u32>,
}

/// A process group that the watchdog knows of, until this is dropped.
pub struct WatchedGroup(u32);

impl WatchedGroup {
    pub fn new(group: u32) -> io::Result<Self> {
        let mut watchdog = watchdog();
        if watchdog.shell.is_none() {
            watchdog.shell = start_shell()?;
        }
        watchdog.groups.insert(group);
        watchdog.tell_shell();
        Ok(Self(group))
    }
}

impl Drop for WatchedGroup {
    fn drop(&mut self) {
        let mut watchdog = watchdog();
        watchdog.groups.remove(&self.0);
        watchdog.tell_shell();
    }
}

impl Watchdog {
    fn tell_shell(&mut self) {
        let Some(shell) = &mut self.shell else { return };
        // To `kill`, a negative number is a group.
        let groups: Vec<_> = self.groups.iter().map(|group| format!("-{group}")).collect();
        if shell.write_all((groups.join(" ") + "\n").as_bytes()).is_err() {
            // Somebody has killed it. The next group starts another.
            self.shell = None;
        }
    }
}

fn watchdog() -> MutexGuard<'static, Watchdog> {
    WATCHDOG.lock().unwrap_or_else(PoisonError::into_inner)
}

fn start_shell() -> io::Result<Option<ChildStdin>> {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", SCRIPT]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    // In a group of its own, it is spared by a signal to the client's whole group.
    Ok(shell.process_group(0).spawn()?.stdin)
}
