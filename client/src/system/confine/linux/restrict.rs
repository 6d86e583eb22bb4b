//! Restricts a process, and all that it will start.

use std::path::{Path, PathBuf};

use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};

use super::limits::{LARGEST_FILE, MOST_MEMORY};
use super::{landlock, seccomp};

/// What players can do because this kernel lacks something.
pub fn missing_protections() -> Vec<&'static str> {
    let mut missing = Vec::new();
    if !landlock::guards_files() {
        missing.push("read and change your files (that takes Linux 5.13, with Landlock on)");
    } else if !landlock::guards_truncation() {
        missing.push("empty your files (that takes Linux 6.2)");
    }
    if !landlock::guards_signals() {
        missing.push("signal your other processes (that takes Linux 6.12)");
    }
    if !seccomp::is_available() {
        missing.push("use the network, and leave processes behind (that takes seccomp)");
    }
    missing
}

/// Applies all that the kernel has.
pub fn confine_self(readable: &[PathBuf], folder: &Path) -> anyhow::Result<()> {
    // A limit on the address space would stop Java and Node, which reserve far more than they use.
    lower_limit(Resource::Data, MOST_MEMORY)?;
    lower_limit(Resource::Fsize, LARGEST_FILE)?;
    lower_limit(Resource::Core, 0)?;
    set_no_new_privs(true)?;
    landlock::restrict(readable, folder)?;
    // Gradescope grades as root, who could raise those limits again.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    match seccomp::restrict() {
        Err(error) if !seccomp::is_unsupported(&error) => Err(error.into()),
        _ => Ok(()),
    }
}

/// Caps the address space of a child `process`, confined or not.
pub fn limit_memory(process: u32, bytes: u64) {
    let Some(child) = process.try_into().ok().and_then(Pid::from_raw) else { return };
    let limit = Rlimit { current: Some(bytes), maximum: Some(bytes) };
    // It fails only if the child has ended, or has a lower limit already.
    prlimit(Some(child), Resource::As, limit).ok();
}

fn lower_limit(resource: Resource, limit: u64) -> rustix::io::Result<()> {
    let limit = Some(getrlimit(resource).maximum.map_or(limit, |maximum| maximum.min(limit)));
    setrlimit(resource, Rlimit { current: limit, maximum: limit })
}
