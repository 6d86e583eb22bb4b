//! From a line to a message, and back.

use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::client::ClientMessage;
use super::server::ServerMessage;
use crate::escape::excerpt;

const BOM: &[u8] = "\u{feff}".as_bytes();

/// A line that is not a message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(r#"{cause}; send one JSON object a line, such as {{"type":"ping"}}"#)]
pub struct BadMessage {
    cause: String,
}

impl BadMessage {
    pub(crate) fn new(cause: &str) -> Self {
        Self { cause: excerpt(cause, 240) }
    }
}

/// Reads one line as a message.
pub fn decode<M: DeserializeOwned>(line: &[u8]) -> Result<M, BadMessage> {
    let bad = BadMessage::new;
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

/// The line without a byte-order mark, its line end and the spaces around it.
pub(crate) fn trim(line: &[u8]) -> &[u8] {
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
