//! The limits that the system sets for the user.

use std::io;

use rustix::io::Errno;
use rustix::process::{Resource, getrlimit};

/// What to do about a shortage, beside running fewer players.
pub const HOW_TO_RAISE: &str = "raise its limits (see `ulimit -a`)";

/// Whether `error` tells of too few open files, processes or bytes of memory.
pub fn is_shortage(error: &io::Error) -> bool {
    matches!(
        Errno::from_io_error(error),
        Some(Errno::MFILE | Errno::NFILE | Errno::NOMEM | Errno::AGAIN)
    )
}

/// The limits that players inherit from the user's shell, and would crash on, in words.
pub fn inherited() -> Vec<String> {
    let limit = |resource| getrlimit(resource).current;
    let time =
        limit(Resource::Cpu).map(|seconds| format!("{seconds} s of processor time (ulimit -t)"));
    let memory =
        limit(Resource::As).map(|bytes| format!("{} MiB of memory (ulimit -v)", bytes >> 20));
    time.into_iter().chain(memory).collect()
}
