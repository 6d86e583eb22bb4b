//! Starts a process in a process group of its own.

use std::io;

use process_wrap::tokio::{ChildWrapper, CommandWrap, ProcessGroup};
use tokio::process::Command;

use super::watchdog::WatchedGroup;

/// Killing its `process` kills all that this has started. So does the end of the client, even if
/// that is killed outright.
pub struct Leader {
    pub process: Box<dyn ChildWrapper>,
    _watched: WatchedGroup,
}

/// The user's Ctrl-C does not reach it.
pub fn spawn(mut command: Command) -> io::Result<Leader> {
    // The leader may leave its group, and is then still killed by itself.
    command.kill_on_drop(true);
    let process = CommandWrap::from(command).wrap(ProcessGroup::leader()).spawn()?;
    let watched = WatchedGroup::new(process.id().expect("nobody has waited for it yet"))?;
    Ok(Leader { process, _watched: watched })
}
