//! A process together with all that it starts.

use std::io;
use std::process::{ExitStatus, Stdio};

use process_wrap::tokio::{self as wrap, ChildWrapper, CommandWrap};
use tokio::process::{ChildStderr, ChildStdin, ChildStdout, Command};

/// Dropping it kills the whole group: a shell's children as well as the shell.
pub struct ProcessGroup(Box<dyn ChildWrapper>);

pub struct Pipes {
    pub stdin: ChildStdin,
    pub stdout: ChildStdout,
    pub stderr: ChildStderr,
}

impl ProcessGroup {
    /// Starts `command` as the leader of a new group.
    pub fn spawn(mut command: Command) -> io::Result<(Self, Pipes)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // The leader may leave its group, and is then still killed by itself.
        command.kill_on_drop(true);
        let mut child = CommandWrap::from(command).wrap(wrap::ProcessGroup::leader()).spawn()?;
        let pipes = Pipes {
            stdin: child.stdin().take().expect("it is piped"),
            stdout: child.stdout().take().expect("it is piped"),
            stderr: child.stderr().take().expect("it is piped"),
        };
        Ok((Self(child), pipes))
    }

    /// Waits for the leader alone, since what it has started may live on.
    pub async fn leader_exit(&mut self) -> io::Result<ExitStatus> {
        self.0.inner_mut().wait().await
    }

    /// Caps the leader's address space, where the system lets one process do that to another.
    pub fn limit_memory(&self, bytes: u64) {
        #[cfg(target_os = "linux")]
        if let Some(leader) = self.0.id().and_then(|id| id.try_into().ok()) {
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
        self.0.start_kill().ok();
    }
}
