//! One connection to a server: lines in and out, and pings to learn that it has died.

use std::time::Duration;

use anyhow::{Context, bail};
use futures_util::StreamExt;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadHalf, WriteHalf};
use tokio::time::{Instant, sleep_until};
use tokio_util::codec::FramedRead;
use ttt_protocol::internal::{AnyMessage, LineDecoder, encode};
use ttt_protocol::wire::{BadMessage, ClientMessage};

/// After this much silence a ping goes out, and as much again is a lost connection.
pub(super) const SILENCE: Duration = Duration::from_secs(10);

/// Many times a page of 1,000 games.
const LONGEST_LINE: usize = 16 * 1024 * 1024;

/// A server that has left this much unread is not listening.
const MOST_UNSENT: usize = 1024 * 1024;

pub(super) trait Stream: AsyncRead + AsyncWrite + Unpin {}

impl<S: AsyncRead + AsyncWrite + Unpin> Stream for S {}

/// One line, and what it was read as.
#[derive(Debug)]
pub(super) struct Received {
    pub message: Result<AnyMessage, BadMessage>,
    pub line: String,
}

pub(super) struct Connection {
    lines: FramedRead<ReadHalf<Box<dyn Stream>>, LineDecoder<Received>>,
    writer: WriteHalf<Box<dyn Stream>>,
    unsent: Vec<u8>,
    /// TLS may hold bytes back even after `unsent` is empty.
    unflushed: bool,
    /// When the server was last heard, or pinged.
    since: Instant,
    pinged: bool,
}

impl Connection {
    pub fn new(stream: Box<dyn Stream>) -> Self {
        let (reader, writer) = tokio::io::split(stream);
        let parse = |bytes: &[u8]| {
            let line = String::from_utf8_lossy(bytes).into_owned();
            Received { message: line.parse(), line }
        };
        let lines = FramedRead::new(reader, LineDecoder::new(LONGEST_LINE, parse));
        let since = Instant::now();
        Self { lines, writer, unsent: Vec::new(), unflushed: false, since, pinged: false }
    }

    /// The message goes out during the next [`receive`](Self::receive).
    pub fn send(&mut self, message: &ClientMessage) {
        encode(message, &mut self.unsent);
        self.unflushed = true;
    }

    /// The next line, or how the connection was lost. A call that is dropped loses nothing.
    pub async fn receive(&mut self) -> anyhow::Result<Received> {
        loop {
            let listened_to = self.unsent.len() < MOST_UNSENT;
            tokio::select! {
                biased;
                written = write(&mut self.writer, &mut self.unsent), if self.unflushed => {
                    self.unflushed = false;
                    // The reader will find the connection dead too, after what is left to read.
                    if written.is_err() {
                        self.unsent.clear();
                    }
                }
                line = self.lines.next(), if listened_to => {
                    self.since = Instant::now();
                    self.pinged = false;
                    return Ok(line.context("the server closed the connection")??);
                }
                () = sleep_until(self.since + SILENCE) => {
                    if self.pinged {
                        bail!("the server has stopped answering");
                    }
                    self.since = Instant::now();
                    self.pinged = true;
                    self.send(&ClientMessage::Ping);
                }
            }
        }
    }
}

/// Takes from `unsent` just what it has written, so that it can be dropped at any point.
async fn write(writer: &mut (impl AsyncWrite + Unpin), unsent: &mut Vec<u8>) -> anyhow::Result<()> {
    while !unsent.is_empty() {
        let written = writer.write(unsent).await?;
        anyhow::ensure!(written > 0, "the server takes no more");
        unsent.drain(..written);
    }
    Ok(writer.flush().await?)
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, duplex};
    use ttt_protocol::wire::ServerMessage;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn silence_brings_a_ping_and_then_the_end() {
        let (near, mut far) = duplex(1024);
        let mut connection = Connection::new(Box::new(near));
        let began = Instant::now();
        let answer_once = async {
            let mut ping = [0; 16];
            far.read_exact(&mut ping).await.unwrap();
            assert_eq!((&ping, began.elapsed()), (b"{\"type\":\"ping\"}\n", SILENCE));
            for byte in b"{\"type\":\"pong\"}\n" {
                far.write_all(&[*byte]).await.unwrap();
                tokio::task::yield_now().await;
            }
        };
        let (received, ()) = tokio::join!(connection.receive(), answer_once);
        assert_eq!(received.unwrap().message, Ok(ServerMessage::Pong.into()));

        connection.receive().await.unwrap_err();
        assert_eq!(began.elapsed(), 3 * SILENCE);
    }
}
