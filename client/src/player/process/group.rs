//! A process together with all that it starts.

use std::io;
use std::path::Path;
use std::process::ExitStatus;
use std::sync::Arc;

use tokio::process::Command;

use crate::player::private_copy::PrivateCopy;
use crate::system::StdoutKind;
use crate::system::confine::{self, Excess, Monitor};
use crate::system::group::{self, Leader};
use crate::system::pipes::{self, Input, Output};

/// Dropping it kills the whole group: a shell's children as well as the shell.
pub struct ProcessGroup {
    leader: Leader,
    id: u32,
    monitor: Option<Monitor>,
    /// It comes last, since Windows removes no folder while a process runs in it.
    copy: Option<Arc<PrivateCopy>>,
}

pub struct Pipes {
    pub stdin: Input,
    pub stdout: Output,
    pub stderr: Output,
}

impl ProcessGroup {
    /// Starts `command` as the leader of a new group.
    pub fn spawn(mut command: Command, stdout: StdoutKind) -> io::Result<(Self, Pipes)> {
        let (stdin, childs_stdin) = pipes::input()?;
        let (stdout, childs_stdout) = pipes::output(stdout)?;
        let (stderr, childs_stderr) = pipes::output(StdoutKind::Pipe)?;
        command.stdin(childs_stdin).stdout(childs_stdout).stderr(childs_stderr);
        // The output goes to a pipe, whatever the user has asked for on the terminal.
        command.env_remove("FORCE_COLOR").env_remove("CLICOLOR_FORCE");
        let leader = group::spawn(command)?;
        let id = leader.process.id().expect("nobody has waited for it yet");
        Ok((Self { leader, id, monitor: None, copy: None }, Pipes { stdin, stdout, stderr }))
    }

    pub fn keep(&mut self, copy: Arc<PrivateCopy>) {
        self.copy = Some(copy);
    }

    pub fn monitor(&mut self, folder: &Path) -> io::Result<()> {
        self.monitor = Some(Monitor::watch(self.id, folder)?);
        Ok(())
    }

    /// Why its monitor has ended it, if that is so.
    pub fn excess(&self) -> Option<Excess> {
        self.monitor.as_ref()?.excess()
    }

    /// Waits for the leader alone, since what it has started may live on.
    pub async fn leader_exit(&mut self) -> io::Result<ExitStatus> {
        self.leader.process.inner_mut().wait().await
    }

    /// How the leader has ended, if it has.
    pub fn leader_status(&mut self) -> Option<ExitStatus> {
        self.leader.process.inner_mut().try_wait().ok()?
    }

    /// Caps the leader's address space, where the system lets one process do that to another.
    pub fn limit_memory(&self, bytes: u64) {
        confine::limit_memory(self.id, bytes);
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // It fails only if all of them have ended already.
        self.leader.process.start_kill().ok();
    }
}
