//! One child process, which may misbehave in any way. Dropping it ends its whole process group.

use std::io;
use std::os::fd::AsFd;
use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::time::timeout;

use super::output::{Lines, Log};

/// Read at a time. Small, so that a flood holds up other players only briefly.
const CHUNK: usize = 4096;
/// No pipe holds more, so this much is all that was written before now.
const PIPE_CAPACITY: usize = 1 << 20;
/// How long a child that has closed its output may take to exit.
const EXIT_GRACE: Duration = Duration::from_secs(1);
/// How long a line that has begun may take to end, before the next request goes out.
const LINE_GRACE: Duration = Duration::from_millis(50);
/// A child that leaves this many lines open in a row is printing prompts, and is not waited for.
const MOST_OPEN_LINES: u8 = 3;

pub struct Child {
    process: tokio::process::Child,
    group: Group,
    stdin: ChildStdin,
    stdout: ChildStdout,
    /// `None` once it is closed.
    stderr: Option<ChildStderr>,
    /// A chunk for each of the two.
    buffer: Box<[u8]>,
    lines: Lines,
    open_lines: u8,
    log: Log,
}

/// Why no reply came.
pub enum Silence {
    TimedOut,
    /// How it ended, such as "ended with exit status: 3".
    Ended(String),
}

/// Kills a process group when dropped: a shell's children as well as the shell.
pub struct Group(Pid);

impl Group {
    /// Starts `command` with three pipes, as the leader of a new group.
    pub fn spawn(command: &mut Command) -> io::Result<(tokio::process::Child, Self)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let process = command.process_group(0).kill_on_drop(true).spawn()?;
        let pid = process.id().and_then(|id| Pid::from_raw(id.try_into().ok()?));
        Ok((process, Self(pid.ok_or(io::ErrorKind::NotFound)?)))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // It fails only if all of them have ended already.
        kill_process_group(self.0, Signal::KILL).ok();
    }
}

impl Child {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let (mut process, group) = Group::spawn(command)?;
        let (stdin, stdout) =
            process.stdin.take().zip(process.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let stderr = process.stderr.take();
        Ok(Self {
            process,
            group,
            stdin,
            stdout,
            stderr,
            buffer: vec![0; 2 * CHUNK].into(),
            lines: Lines::default(),
            open_lines: 0,
            log: Log::default(),
        })
    }

    /// Caps the address space, where the system lets one process do that to another.
    pub fn limit_memory(&self, bytes: u64) {
        #[cfg(target_os = "linux")]
        {
            use rustix::process::{Resource, Rlimit, prlimit};
            let limit = Rlimit { current: Some(bytes), maximum: Some(bytes) };
            // It fails only if the child has ended, or has a lower limit already.
            prlimit(Some(self.group.0), Resource::As, limit).ok();
        }
        #[cfg(not(target_os = "linux"))]
        let _ = (bytes, &self.group);
    }

    /// Logs what it has written so far, which can be no reply to a request yet to come.
    pub async fn pass_over_output(&mut self) {
        drain(&self.stdout, |bytes| self.lines.skip(bytes, &mut self.log));
        // The second half of `played C3` would look like an answer, so a line may finish.
        if self.lines.has_begun() && self.open_lines < MOST_OPEN_LINES {
            let finish = async {
                while self.lines.has_begun()
                    && let Ok(count @ 1..) = self.stdout.read(&mut self.buffer).await
                {
                    self.lines.skip(&self.buffer[..count], &mut self.log);
                }
            };
            let finished = timeout(LINE_GRACE, finish).await.is_ok();
            self.open_lines = if finished { 0 } else { self.open_lines + 1 };
        }
        self.lines.flush_into(&mut self.log);
    }

    /// Sends `request` and waits for the first line that `parse` takes. Other output is logged.
    pub async fn exchange<T>(
        &mut self,
        request: &[&[u8]],
        limit: Duration,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Silence> {
        let reply = timeout(limit, async {
            for part in request {
                // A child that has stopped reading will be seen to end, or to be late.
                self.stdin.write_all(part).await.ok();
            }
            self.read_reply(&parse).await
        });
        let reply = match reply.await {
            Ok(Some(reply)) => Ok(reply),
            Ok(None) => Err(Silence::Ended(self.ending().await)),
            Err(_) => Err(Silence::TimedOut),
        };
        if reply.is_err() {
            self.lines.flush_into(&mut self.log);
        }
        if let Some(stderr) = &self.stderr {
            drain(stderr, |bytes| self.log.push(bytes));
        }
        reply
    }

    /// The end of what it has printed besides replies, since the last call.
    pub fn take_output(&mut self) -> String {
        self.log.take()
    }

    /// `None` if the child ends first.
    async fn read_reply<T>(&mut self, parse: &impl Fn(&str) -> Option<T>) -> Option<T> {
        let (out, err) = self.buffer.split_at_mut(CHUNK);
        loop {
            tokio::select! {
                read = self.stdout.read(out) => {
                    let count = read.ok().filter(|&count| count > 0)?;
                    if let Some(reply) = self.lines.find(&out[..count], parse, &mut self.log) {
                        return Some(reply);
                    }
                }
                Some(read) = async { Some(self.stderr.as_mut()?.read(err).await) } => match read {
                    Ok(count @ 1..) => self.log.push(&err[..count]),
                    _ => self.stderr = None,
                },
                // Its own children may hold the pipe open, so its end is watched for itself.
                _ = self.process.wait() => {
                    let mut rest = Vec::new();
                    drain(&self.stdout, |bytes| rest.extend_from_slice(bytes));
                    return self.lines.find(&rest, parse, &mut self.log);
                }
            }
            tokio::task::yield_now().await;
        }
    }

    async fn ending(&mut self) -> String {
        match timeout(EXIT_GRACE, self.process.wait()).await {
            Ok(Ok(status)) if status.success() => {
                "it ended without answering; it must keep running, and answer every line".into()
            }
            Ok(Ok(status)) => format!("it ended with {status}"),
            Ok(Err(_)) | Err(_) => "it closed its output".into(),
        }
    }
}

/// Takes what a pipe holds now. Tokio would go by what it last heard, so this asks the system.
fn drain(pipe: impl AsFd, mut take: impl FnMut(&[u8])) {
    let mut chunk = [0; CHUNK];
    for _ in 0..PIPE_CAPACITY / CHUNK {
        let Ok(count @ 1..) = rustix::io::read(&pipe, &mut chunk) else { break };
        take(&chunk[..count]);
        if count < CHUNK {
            break;
        }
    }
}
