//! From a stream of bytes to lines.

use std::io;

use tokio_util::bytes::{Buf, BytesMut};
use tokio_util::codec::Decoder;

use crate::wire::codec::trim;

/// The longest line that a client may send, less its line end.
pub const MAX_CLIENT_LINE: usize = 8 * 1024;

/// Why no more lines can be read.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    /// A line was longer than this many bytes.
    #[error("a line was longer than {0} bytes")]
    TooLong(usize),
    /// The stream failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Cuts a stream into lines, and hands each one that is not blank to a parser.
///
/// A line that the parser dislikes is an item like any other, so the stream goes on after it.
#[derive(Debug)]
pub struct LineDecoder<T> {
    parse: fn(&[u8]) -> T,
    longest: usize,
    /// How much of the buffer is known to hold no newline.
    searched: usize,
    /// The space offered to the next read. It grows only for a peer that fills it.
    read_size: usize,
}

impl<T> LineDecoder<T> {
    const FIRST_READ_SIZE: usize = 256;
    const LARGEST_READ_SIZE: usize = 16 * 1024;

    /// A decoder for lines of up to `longest` bytes.
    pub fn new(longest: usize, parse: fn(&[u8]) -> T) -> Self {
        Self { parse, longest, searched: 0, read_size: Self::FIRST_READ_SIZE }
    }

    fn next_line_end(&self, buffer: &[u8]) -> Option<usize> {
        let found = buffer[self.searched..].iter().position(|&byte| byte == b'\n')?;
        Some(self.searched + found)
    }

    fn check_length(&self, line: &[u8]) -> Result<(), LineError> {
        let length = line.strip_suffix(b"\r").unwrap_or(line).len();
        if length > self.longest { Err(LineError::TooLong(self.longest)) } else { Ok(()) }
    }
}

impl<T> Decoder for LineDecoder<T> {
    type Item = T;
    type Error = LineError;

    fn decode(&mut self, buffer: &mut BytesMut) -> Result<Option<T>, LineError> {
        if buffer.len() >= self.read_size {
            self.read_size = (self.read_size * 2).min(Self::LARGEST_READ_SIZE);
        }
        while let Some(end) = self.next_line_end(buffer) {
            self.searched = 0;
            self.check_length(&buffer[..end])?;
            let line = trim(&buffer[..end]);
            let item = (!line.is_empty()).then(|| (self.parse)(line));
            buffer.advance(end + 1);
            if item.is_some() {
                return Ok(item);
            }
        }
        self.check_length(buffer)?;
        self.searched = buffer.len();
        buffer.reserve(self.read_size);
        Ok(None)
    }

    fn decode_eof(&mut self, buffer: &mut BytesMut) -> Result<Option<T>, LineError> {
        if buffer.last().is_some_and(|&last| last != b'\n') {
            buffer.extend_from_slice(b"\n");
        }
        self.decode(buffer)
    }
}
