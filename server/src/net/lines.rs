//! The framing of TCP and TLS: a message a line.

use std::io;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio_util::bytes::{Bytes, BytesMut};
use tokio_util::codec::Decoder;
use ttt_protocol::internal::{LineDecoder, LineError, MAX_CLIENT_LINE};

use super::connection::{ReadEvents, WriteLines};
use crate::manager::ConnectionEvent;

pub(super) struct LineReader<R> {
    stream: R,
    buffer: BytesMut,
    decoder: LineDecoder<ConnectionEvent>,
}

impl<R> LineReader<R> {
    /// Reads the lines of a stream that has begun with `first_bytes`.
    pub fn new(stream: R, first_bytes: Vec<u8>) -> Self {
        let buffer = Bytes::from(first_bytes).into();
        Self { stream, buffer, decoder: LineDecoder::new(MAX_CLIENT_LINE, ConnectionEvent::parse) }
    }
}

impl<R: AsyncRead + Unpin> ReadEvents for LineReader<R> {
    async fn next(&mut self) -> Option<ConnectionEvent> {
        let decoded = loop {
            match self.decoder.decode(&mut self.buffer) {
                Ok(None) => {}
                decoded => break decoded,
            }
            if self.stream.read_buf(&mut self.buffer).await.ok()? == 0 {
                break self.decoder.decode_eof(&mut self.buffer);
            }
        };
        match decoded {
            Ok(event) => event,
            Err(LineError::TooLong(_)) => Some(ConnectionEvent::TooLong),
            Err(LineError::Io(_)) => None,
        }
    }

    async fn discard(&mut self) -> bool {
        self.buffer.clear();
        self.buffer.reserve(MAX_CLIENT_LINE);
        matches!(self.stream.read_buf(&mut self.buffer).await, Ok(1..))
    }
}

impl<W: AsyncWrite + Unpin> WriteLines for W {
    async fn write(&mut self, lines: &[u8]) -> io::Result<()> {
        self.write_all(lines).await?;
        self.flush().await
    }

    async fn close(&mut self) -> io::Result<()> {
        self.shutdown().await
    }
}
