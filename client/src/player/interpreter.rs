//! The programs that run players' files: `python3`, `node` and `sh`.

use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::process::Command;

use super::error::ComputerError;
use super::process::{Child, Pipes, ProcessGroup, after_printing};
use crate::stopwatch::timeout;

const TRIAL_TIME: Duration = Duration::from_mins(1);

/// Enough of what a broken interpreter prints to hold the cause.
const MOST_ERROR_BYTES: u64 = 16 * 1024;

pub(super) fn spawn(command: Command) -> Result<Child, ComputerError> {
    let name = name_of(&command);
    Child::spawn(command).map_err(|cause| cannot_run(name, cause))
}

/// Runs `command`, which has no player to run, and so fails only if the interpreter is broken.
pub(super) async fn try_out(command: Command) -> Result<(), ComputerError> {
    let name = name_of(&command);
    let (mut group, Pipes { stdin, stdout: _stdout, stderr }) =
        ProcessGroup::spawn(command).map_err(|cause| cannot_run(name.clone(), cause))?;
    drop(stdin);

    let mut errors = Vec::new();
    let run = async {
        stderr.take(MOST_ERROR_BYTES).read_to_end(&mut errors).await?;
        group.leader_exit().await
    };
    let status = timeout(TRIAL_TIME, run).await.transpose()?;
    if status.is_some_and(|status| status.success()) {
        return Ok(());
    }
    let printed = after_printing(&String::from_utf8_lossy(&errors));
    Err(ComputerError::BrokenInterpreter { name, printed })
}

fn name_of(command: &Command) -> String {
    command.as_std().get_program().display().to_string()
}

fn cannot_run(name: String, cause: std::io::Error) -> ComputerError {
    ComputerError::shortage_or(cause, |cause| ComputerError::NoInterpreter { name, cause })
}
