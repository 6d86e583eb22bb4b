//! What a test's client says.

use serde_json::Value;

use crate::manager::Event;

/// The event of a connection that sends `message` as a line.
pub fn event_from(message: &Value) -> Event {
    Event::parse(message.to_string().as_bytes())
}
