//! The pipes to and from a child process.
//!
//! The client must know whether a child has read its input, and must read its output without
//! waiting. The pipes that Tokio makes on Windows can do neither.

use std::fs::File;
use std::io::{self, Write};
use std::os::windows::io::OwnedHandle;
use std::pin::Pin;
use std::process::Stdio;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::task::{Context, Poll, ready};
use std::thread;

use futures_util::FutureExt;
use tokio::io::{AsyncRead, ReadBuf};
use tokio::net::windows::named_pipe::{NamedPipeServer, ServerOptions};
use tokio::sync::mpsc;

use crate::system::StdoutKind;

/// A pseudo-console would send pictures of a screen, and not the lines that were printed.
pub const HAS_TERMINALS: bool = false;

/// How many writes may wait for a child that does not read.
const MOST_WAITING_WRITES: usize = 64;

/// A thread does the writing, and waits each time until the child has read it all.
pub struct Input {
    writes: mpsc::Sender<Vec<u8>>,
    unread_writes: Arc<AtomicUsize>,
}

pub struct Output(NamedPipeServer);

pub fn input() -> io::Result<(Input, Stdio)> {
    let (childs_end, our_end) = io::pipe()?;
    let mut pipe = File::from(OwnedHandle::from(our_end));
    let (writes, mut waiting) = mpsc::channel(MOST_WAITING_WRITES);
    let input = Input { writes, unread_writes: Arc::default() };
    let unread_writes = input.unread_writes.clone();
    thread::Builder::new().spawn(move || -> io::Result<()> {
        while let Some(bytes) = waiting.blocking_recv() {
            pipe.write_all(&bytes)?;
            // On a pipe this returns once all has been read, and fails if the child ends first.
            pipe.sync_all()?;
            unread_writes.fetch_sub(1, Ordering::Relaxed);
        }
        Ok(())
    })?;
    Ok((input, childs_end.into()))
}

pub fn output(_kind: StdoutKind) -> io::Result<(Output, Stdio)> {
    let name = format!(r"\\.\pipe\ttt-{:032x}", rand::random::<u128>());
    let our_end = ServerOptions::new().first_pipe_instance(true).max_instances(1).create(&name)?;
    // Some programs ask a pipe about itself, which takes the right to read it.
    let childs_end = File::options().read(true).write(true).open(&name)?;
    // The other end is open already, so this does not wait.
    our_end.connect().now_or_never().ok_or(io::ErrorKind::NotConnected)??;
    Ok((Output(our_end), childs_end.into()))
}

impl Input {
    pub async fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        // The child could take an empty write for the end of its input.
        if bytes.is_empty() {
            return Ok(());
        }
        let room = self.writes.reserve().await.map_err(|_| io::ErrorKind::BrokenPipe)?;
        self.unread_writes.fetch_add(1, Ordering::Relaxed);
        room.send(bytes.to_vec());
        Ok(())
    }

    pub fn has_unread_bytes(&self) -> bool {
        self.unread_writes.load(Ordering::Relaxed) > 0
    }
}

impl AsyncRead for Output {
    /// A write of no bytes, as .NET makes, is read just as the pipe's end is. But only the end is
    /// read again at once.
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let filled = buffer.filled().len();
        ready!(Pin::new(&mut self.0).poll_read(context, buffer))?;
        if buffer.filled().len() > filled {
            return Poll::Ready(Ok(()));
        }
        Pin::new(&mut self.0).poll_read(context, buffer)
    }
}

/// A read is always under way, and is complete once the child has written. Yielding lets Tokio
/// hear of that.
pub async fn read_now(pipe: &Output, buffer: &mut [u8]) -> usize {
    let mut try_read = async || {
        tokio::task::yield_now().await;
        pipe.0.try_read(buffer)
    };
    match try_read().await {
        // More may follow a write of no bytes.
        Ok(0) => try_read().await.unwrap_or(0),
        read => read.unwrap_or(0),
    }
}
