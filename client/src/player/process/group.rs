//! A process together with all that it starts.

use std::io;
use std::path::Path;
use std::process::{ExitStatus, Stdio};

use process_wrap::tokio::{self as wrap, ChildWrapper, CommandWrap};
use tokio::process::{ChildStderr, ChildStdin, ChildStdout, Command};

use super::terminal::Terminal;
use super::watchdog::WatchedGroup;
use crate::system::{Excess, Monitor};

/// Dropping it kills the whole group: a shell's children as well as the shell.
pub struct ProcessGroup {
    leader: Box<dyn ChildWrapper>,
    id: u32,
    _watched: WatchedGroup,
    monitor: Option<Monitor>,
}

pub struct Pipes {
    pub stdin: ChildStdin,
    pub stdout: ChildStdout,
    pub stderr: ChildStderr,
}

/// What a process prints to.
#[derive(Clone, Copy)]
pub enum StdoutKind {
    Pipe,
    /// It is for a program that may not flush its lines.
    Terminal,
}

impl ProcessGroup {
    /// Starts `command` as the leader of a new group.
    pub fn spawn(mut command: Command, stdout: StdoutKind) -> io::Result<(Self, Pipes)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut terminal_output = None;
        // Where the system has no terminal to give, a pipe still serves a program that flushes.
        if let StdoutKind::Terminal = stdout
            && let Ok(Terminal { our_end, childs_end }) = Terminal::open()
        {
            command.stdout(childs_end);
            terminal_output = Some(ChildStdout::from_std(our_end.into())?);
        }
        // The leader may leave its group, and is then still killed by itself.
        command.kill_on_drop(true);
        // The output goes to a pipe, whatever the user has asked for on the terminal.
        command.env_remove("FORCE_COLOR").env_remove("CLICOLOR_FORCE");
        let mut leader = CommandWrap::from(command).wrap(wrap::ProcessGroup::leader()).spawn()?;
        let id = leader.id().expect("nobody has waited for it yet");
        let watched = WatchedGroup::new(id)?;
        let pipes = Pipes {
            stdin: leader.stdin().take().expect("it is piped"),
            stdout: terminal_output.or_else(|| leader.stdout().take()).expect("it is piped"),
            stderr: leader.stderr().take().expect("it is piped"),
        };
        Ok((Self { leader, id, _watched: watched, monitor: None }, pipes))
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
        self.leader.inner_mut().wait().await
    }

    /// How the leader has ended, if it has.
    pub fn leader_status(&mut self) -> Option<ExitStatus> {
        self.leader.inner_mut().try_wait().ok()?
    }

    /// Caps the leader's address space, where the system lets one process do that to another.
    pub fn limit_memory(&self, bytes: u64) {
        #[cfg(target_os = "linux")]
        if let Some(leader) = self.leader.id().and_then(|id| id.try_into().ok()) {
            use rustix::process::{Pid, Resource, Rlimit, prlimit};
            let limit = Rlimit { current: Some(bytes), maximum: Some(bytes) };
            // It fails only if the child has ended, or has a lower limit already.
            prlimit(Pid::from_raw(leader), Resource::As, limit).ok();
        }
        #[cfg(not(target_os = "linux"))]
        let _ = bytes;
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // It fails only if all of them have ended already.
        self.leader.start_kill().ok();
    }
}
