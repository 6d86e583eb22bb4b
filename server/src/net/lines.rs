//! The framing of TCP and TLS: a message a line.

use std::io;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio_util::bytes::{Bytes, BytesMut};
use tokio_util::codec::Decoder;
use ttt_protocol::internal::{LineDecoder, LineError, MAX_CLIENT_LINE};

use super::connection::{Inlet, Outlet};
use crate::manager::Event;

pub(super) struct Reader<R> {
    stream: R,
    buffer: BytesMut,
    decoder: LineDecoder<Event>,
}

/// Reads the lines of a stream that has begun with `opening`.
pub(super) fn reader<R>(stream: R, opening: Vec<u8>) -> Reader<R> {
    let buffer = Bytes::from(opening).into();
    Reader { stream, buffer, decoder: LineDecoder::new(MAX_CLIENT_LINE, Event::parse) }
}

impl<R: AsyncRead + Unpin> Inlet for Reader<R> {
    async fn next(&mut self) -> Option<Event> {
        let mut ended = false;
        loop {
            let decode = if ended { Decoder::decode_eof } else { Decoder::decode };
            match decode(&mut self.decoder, &mut self.buffer) {
                Ok(None) if !ended => {}
                Ok(event) => return event,
                Err(LineError::TooLong(_)) => return Some(Event::TooLong),
                Err(LineError::Io(_)) => return None,
            }
            ended = self.stream.read_buf(&mut self.buffer).await.ok()? == 0;
        }
    }

    async fn discard(&mut self) -> bool {
        self.buffer.clear();
        self.buffer.reserve(MAX_CLIENT_LINE);
        matches!(self.stream.read_buf(&mut self.buffer).await, Ok(1..))
    }
}

impl<W: AsyncWrite + Unpin> Outlet for W {
    async fn write(&mut self, lines: &[u8]) -> io::Result<()> {
        self.write_all(lines).await?;
        self.flush().await
    }

    async fn close(&mut self) -> io::Result<()> {
        self.shutdown().await
    }
}
