//! From bytes to lines to messages, and back.

use std::io;
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio_util::bytes::{Buf, BytesMut};
use tokio_util::codec::Decoder;

use super::{ClientMessage, ServerMessage};
use crate::quote::excerpt;

/// The longest line that a client may send, less its line end.
pub const MAX_CLIENT_LINE: usize = 8 * 1024;

const BOM: &[u8] = "\u{feff}".as_bytes();

/// A line that is not a message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(r#"{cause}; send one JSON object a line, such as {{"type":"ping"}}"#)]
pub struct BadMessage {
    cause: String,
}

/// Reads one line as a message.
pub fn decode<M: DeserializeOwned>(line: &[u8]) -> Result<M, BadMessage> {
    let bad = |cause: &str| BadMessage { cause: excerpt(cause, 240) };
    let text = str::from_utf8(trim(line)).map_err(|_| bad("the line is not UTF-8"))?;
    // Serde would take an array for an object whose fields are in order.
    if !text.starts_with('{') {
        return Err(bad("the line is not a JSON object"));
    }
    serde_json::from_str(text).map_err(|error| {
        let kind = if error.is_data() { "not a known message" } else { "not JSON" };
        bad(&format!("the line is {kind}: {error}"))
    })
}

/// Appends a message to `out` as one line.
///
/// # Panics
///
/// If `message` has no JSON form. Every message of the wire has one.
pub fn encode(message: &impl Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(&mut *out, message).expect("messages are plain data");
    out.push(b'\n');
}

fn trim(line: &[u8]) -> &[u8] {
    line.strip_prefix(BOM).unwrap_or(line).trim_ascii()
}

impl FromStr for ServerMessage {
    type Err = BadMessage;

    fn from_str(line: &str) -> Result<Self, BadMessage> {
        decode(line.as_bytes())
    }
}

impl ClientMessage {
    /// The message as it is sent: JSON and a newline.
    pub fn to_line(&self) -> String {
        let mut line = Vec::new();
        encode(self, &mut line);
        String::from_utf8_lossy(&line).into_owned()
    }
}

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
    room: usize,
}

impl<T> LineDecoder<T> {
    const FIRST_ROOM: usize = 256;
    const MOST_ROOM: usize = 16 * 1024;

    /// A decoder for lines of up to `longest` bytes.
    pub fn new(longest: usize, parse: fn(&[u8]) -> T) -> Self {
        Self { parse, longest, searched: 0, room: Self::FIRST_ROOM }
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
        if buffer.len() >= self.room {
            self.room = (self.room * 2).min(Self::MOST_ROOM);
        }
        while let Some(found) = buffer[self.searched..].iter().position(|&byte| byte == b'\n') {
            let end = std::mem::take(&mut self.searched) + found;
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
        buffer.reserve(self.room);
        Ok(None)
    }

    fn decode_eof(&mut self, buffer: &mut BytesMut) -> Result<Option<T>, LineError> {
        if buffer.last().is_some_and(|&last| last != b'\n') {
            buffer.extend_from_slice(b"\n");
        }
        self.decode(buffer)
    }
}
