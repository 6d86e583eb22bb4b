//! Starts a process in a job object of its own.

use std::io;

use process_wrap::tokio::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};
use tokio::process::Command;

/// The user's Ctrl-C does not reach such a process.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// No process can leave the job, and Windows ends it when the client's handle on it closes.
pub struct Leader {
    pub process: Box<dyn ChildWrapper>,
}

pub fn spawn(command: Command) -> io::Result<Leader> {
    let mut command = CommandWrap::from(command);
    command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(KillOnDrop).wrap(JobObject);
    Ok(Leader { process: command.spawn()? })
}
