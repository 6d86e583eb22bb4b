//! What a test's client says.

use serde_json::Value;

use crate::manager::ConnectionEvent;

/// The event of a connection that sends `message` as a line.
pub fn event_from(message: &Value) -> ConnectionEvent {
    ConnectionEvent::parse(message.to_string().as_bytes())
}
