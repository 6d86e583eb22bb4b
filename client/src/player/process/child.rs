//! Talks to one child process, which may misbehave in any way.

use std::path::Path;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;
use std::{io, mem};

use tokio::io::{AsyncReadExt, copy, sink};
use tokio::process::Command;

use super::group::{Pipes, ProcessGroup};
use super::output::{Lines, Log};
use crate::player::private_copy::PrivateCopy;
use crate::stopwatch::{Stopwatch, timeout};
use crate::system::StdoutKind;
use crate::system::confine::Excess;
use crate::system::pipes::{self, Input, Output};

/// Read at a time. Small, so that a flood holds up other players only briefly.
const CHUNK: usize = 4096;
/// No pipe holds more, so this much is all that was written before now.
const PIPE_CAPACITY: usize = 1 << 20;
/// How long a child may take to exit, once its input or its output is closed.
const EXIT_GRACE: Duration = Duration::from_secs(1);
/// How long a line that has begun may take to end, before the next request goes out.
const LINE_GRACE: Duration = Duration::from_millis(50);
/// A child that has left this many lines open is printing prompts, and is not waited for.
const MOST_OPEN_LINES: u8 = 3;
/// How long a child may be busy with a notice, before that counts against its next reply.
const NOTICE_TIME: Duration = Duration::from_secs(15);
/// No event tells that a pipe has been read. It is looked at this often without a pause, and after
/// that once a millisecond.
const QUICK_LOOKS: u32 = 200;

/// Dropping it ends its whole process group.
pub struct Child {
    group: ProcessGroup,
    stdin: Input,
    /// A write has found nobody reading.
    input_was_refused: bool,
    /// It has been sent a notice, and may still be busy with it.
    has_notice: bool,
    stdout: Output,
    /// `None` once it is closed.
    stderr: Option<Output>,
    /// A chunk for each of the two.
    buffer: Box<[u8]>,
    lines: Lines,
    /// How many begun lines it has left open since it last finished one in time.
    open_lines: u8,
    log: Log,
}

/// Why no reply came.
pub enum NoReply {
    TimedOut(Printed),
    /// How it ended, such as "it ended with exit status: 3".
    Ended(String),
    /// It was confined, and ended for using too much.
    Exceeded(Excess),
}

/// What came on stdout in place of a reply.
#[derive(Clone, Copy)]
pub enum Printed {
    Nothing,
    /// A reply, but for the end of its line.
    UnfinishedReply,
    OtherText,
}

impl Child {
    pub fn spawn(command: Command, stdout: StdoutKind) -> io::Result<Self> {
        let (group, Pipes { stdin, stdout, stderr }) = ProcessGroup::spawn(command, stdout)?;
        Ok(Self {
            group,
            stdin,
            input_was_refused: false,
            has_notice: false,
            stdout,
            stderr: Some(stderr),
            buffer: vec![0; 2 * CHUNK].into(),
            lines: Lines::default(),
            open_lines: 0,
            log: Log::default(),
        })
    }

    pub fn limit_memory(&self, bytes: u64) {
        self.group.limit_memory(bytes);
    }

    /// Keeps the `copy` in which it runs from being removed before it has been killed.
    pub fn keep(&mut self, copy: Arc<PrivateCopy>) {
        self.group.keep(copy);
    }

    /// Holds it and its `folder` to the limits of a confined player.
    pub fn monitor(&mut self, folder: &Path) -> io::Result<()> {
        self.group.monitor(folder)
    }

    /// Logs what it has written so far, which can be no reply to a request yet to come.
    pub async fn skip_old_output(&mut self) {
        self.log_lines_so_far().await;
        // The second half of `played C3` would look like an answer, so a line may finish.
        if self.lines.has_begun() && self.open_lines < MOST_OPEN_LINES {
            let finished = timeout(LINE_GRACE, self.skip_rest_of_line()).await.is_some();
            self.open_lines = if finished { 0 } else { self.open_lines + 1 };
        }
        self.lines.flush_into(&mut self.log);
    }

    /// Sends the little that a new child needs before its first request.
    pub async fn send(&mut self, bytes: &[u8], limit: Duration) {
        // A child that does not read will be seen to end, or to be late.
        timeout(limit, self.stdin.write_all(bytes)).await;
    }

    /// Sends a line that is not to be answered.
    pub async fn notify(&mut self, line: &[u8]) {
        self.send(line, NOTICE_TIME).await;
        self.has_notice = true;
    }

    /// Waits until it is through with any notice, so that nothing which it prints about that is
    /// taken for a reply. Returns what is still to be sent of `request`.
    ///
    /// A child that has read a notice, and then reads the first byte of the next line, has come
    /// back for more. It cannot have answered that line yet.
    pub async fn finish_notices<'a>(&mut self, request: &'a [u8]) -> &'a [u8] {
        if !mem::take(&mut self.has_notice) {
            return request;
        }
        let (first_byte, rest) = request.split_at(1);
        if !self.wait_until_input_is_read().await {
            return request;
        }
        self.send(first_byte, NOTICE_TIME).await;
        self.wait_until_input_is_read().await;
        rest
    }

    /// Sends `request`, and waits for the first line that `parse` takes, until `stopwatch` shows
    /// `limit`. Other output is logged.
    pub async fn exchange<T>(
        &mut self,
        request: &[&[u8]],
        stopwatch: &mut Stopwatch,
        limit: Duration,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T, NoReply> {
        let bytes_before = self.lines.bytes_in_all();
        let reply = stopwatch.timeout(limit, async {
            for part in request {
                // A child that has stopped reading will be seen to end, or to be late.
                self.input_was_refused |= self.stdin.write_all(part).await.is_err();
            }
            self.read_until_reply(&parse).await
        });
        let reply = match reply.await {
            Some(Some(reply)) => Ok(reply),
            Some(None) => Err(match self.group.excess() {
                Some(excess) => NoReply::Exceeded(excess),
                None => NoReply::Ended(self.how_it_ended().await),
            }),
            None => Err(NoReply::TimedOut(self.printed_since(bytes_before, &parse))),
        };
        if reply.is_err() {
            self.lines.flush_into(&mut self.log);
        }
        reply
    }

    /// The end of what it has printed besides replies, since the last call.
    pub async fn take_output(&mut self) -> String {
        self.log_errors_so_far().await;
        self.log.take()
    }

    pub fn has_unread_input(&self) -> bool {
        self.input_was_refused || self.stdin.has_unread_bytes()
    }

    /// How it has ended, if it has.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.group.leader_status()
    }

    /// Closes its input, and gives it time to finish a notice, and a moment to save what it has
    /// learned.
    pub async fn finish(self) {
        let Self { mut group, stdin, mut stdout, stderr, has_notice, .. } = self;
        drop(stdin);
        let time = if has_notice { NOTICE_TIME + EXIT_GRACE } else { EXIT_GRACE };
        // Its last words are read, since a full pipe would stop it and a closed one kill it.
        let discard_output = async {
            let discard_errors = async { copy(&mut stderr?, &mut sink()).await.ok() };
            let discard_lines = async { copy(&mut stdout, &mut sink()).await.ok() };
            tokio::join!(discard_lines, discard_errors);
            std::future::pending::<()>().await;
        };
        tokio::select! {
            _ = timeout(time, group.leader_exit()) => {}
            () = discard_output => {}
        }
    }

    /// Returns whether it was read in time. Output is logged meanwhile, since a full pipe would
    /// stop the child.
    async fn wait_until_input_is_read(&mut self) -> bool {
        let mut stopwatch = Stopwatch::start();
        let mut looks = 0;
        while self.has_unread_input() {
            if self.exit_status().is_some() || stopwatch.elapsed() > NOTICE_TIME {
                return false;
            }
            self.log_lines_so_far().await;
            self.log_errors_so_far().await;
            if looks < QUICK_LOOKS {
                looks += 1;
                tokio::task::yield_now().await;
            } else {
                tokio::time::sleep(Duration::from_millis(1)).await;
            }
        }
        true
    }

    async fn log_lines_so_far(&mut self) {
        drain(&self.stdout, &mut self.buffer, |bytes| self.lines.skip(bytes, &mut self.log)).await;
    }

    async fn log_errors_so_far(&mut self) {
        if let Some(stderr) = &self.stderr {
            drain(stderr, &mut self.buffer, |bytes| self.log.push(bytes)).await;
        }
    }

    fn printed_since<T>(&self, bytes_before: u64, parse: impl Fn(&str) -> Option<T>) -> Printed {
        if self.lines.bytes_in_all() == bytes_before {
            Printed::Nothing
        } else if self.lines.unfinished().and_then(parse).is_some() {
            Printed::UnfinishedReply
        } else {
            Printed::OtherText
        }
    }

    async fn skip_rest_of_line(&mut self) {
        while self.lines.has_begun() {
            let Ok(count @ 1..) = self.stdout.read(&mut self.buffer).await else { return };
            self.lines.skip(&self.buffer[..count], &mut self.log);
        }
    }

    /// `None` if the child ends first.
    async fn read_until_reply<T>(&mut self, parse: &impl Fn(&str) -> Option<T>) -> Option<T> {
        let (out, err) = self.buffer.split_at_mut(CHUNK);
        loop {
            tokio::select! {
                read = self.stdout.read(out) => {
                    let count = read.ok().filter(|&count| count > 0)?;
                    if let Some(reply) = self.lines.find(&out[..count], parse, &mut self.log) {
                        return Some(reply);
                    }
                }
                read = read_if_open(self.stderr.as_mut(), err) => match read {
                    Ok(count @ 1..) => self.log.push(&err[..count]),
                    _ => self.stderr = None,
                },
                // Its own children may hold the pipe open, so its end is watched for itself.
                _ = self.group.leader_exit() => {
                    let mut rest = Vec::new();
                    drain(&self.stdout, out, |bytes| rest.extend_from_slice(bytes)).await;
                    return self.lines.find(&rest, parse, &mut self.log);
                }
            }
            // A flood is always ready to be read, and must not starve the timer or other players.
            tokio::task::yield_now().await;
        }
    }

    async fn how_it_ended(&mut self) -> String {
        match timeout(EXIT_GRACE, self.group.leader_exit()).await {
            Some(Ok(status)) if status.success() => {
                "it ended without answering; it must keep running, and answer every line".into()
            }
            Some(Ok(status)) => format!("it ended with {status}"),
            Some(Err(_)) | None => "it closed its output".into(),
        }
    }
}

/// Never returns for a pipe that has been closed.
async fn read_if_open(pipe: Option<&mut Output>, buffer: &mut [u8]) -> io::Result<usize> {
    match pipe {
        Some(pipe) => pipe.read(buffer).await,
        None => std::future::pending().await,
    }
}

/// Takes what a pipe holds now.
async fn drain(pipe: &Output, buffer: &mut [u8], mut take: impl FnMut(&[u8])) {
    for _ in 0..PIPE_CAPACITY / buffer.len() {
        let count @ 1.. = pipes::read_now(pipe, buffer).await else { break };
        take(&buffer[..count]);
    }
}
