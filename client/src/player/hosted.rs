//! The conversation with a host: our own program, which loads a function and calls it.
//!
//! A host says in one line of JSON whether the file loaded. Then it gets ten digits a move, the
//! cells and `me`, and replies to each in one line of JSON.

use std::time::Duration;

use anyhow::bail;
use serde::Deserialize;
use ttt_protocol::wire::Invitation;

use super::process::{Child, Reply, Silence, last_words};
use super::{Fault, Spelling, program};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Greeting {
    Ready(Loaded),
    Refused { error: String },
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Loaded {
    pub function: String,
    pub language: Option<String>,
    pub notes: Vec<String>,
}

#[derive(Deserialize)]
struct Called {
    #[serde(flatten)]
    outcome: Outcome,
    printed: String,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Outcome {
    Move {
        square: [i64; 2],
    },
    /// A string, which may name a square.
    Text {
        value: String,
    },
    Other {
        value: String,
    },
    Crash {
        error: String,
        #[serde(default)]
        fatal: bool,
    },
}

/// Sends a new host its `input`, and waits until it has loaded `file`.
pub async fn load(
    child: &mut Child,
    input: &[&[u8]],
    file: &str,
    limit: Duration,
) -> anyhow::Result<Loaded> {
    let greeting = child.exchange(input, limit, |line| serde_json::from_str(line).ok()).await;
    let output = child.take_output();
    match greeting {
        Ok(Greeting::Ready(loaded)) => Ok(loaded),
        Ok(Greeting::Refused { error }) => bail!(error),
        Err(Silence::TimedOut) => {
            bail!("{file}: it was still loading after {} seconds", limit.as_secs())
        }
        Err(Silence::Ended(how)) => bail!("{file}: while loading, {how}{}", last_words(&output)),
    }
}

pub fn request(invitation: Invitation) -> Vec<u8> {
    let numbers = invitation.board.rows().into_iter().flatten().chain([invitation.me.number()]);
    numbers.map(|number| b'0' + number).chain([b'\n']).collect()
}

pub fn reply(line: &str, spelling: Spelling) -> Option<Reply> {
    let Called { outcome, printed } = serde_json::from_str(line).ok()?;
    let reply = match outcome {
        Outcome::Move { square } => Reply::pair(square, spelling),
        Outcome::Text { value } => program::square(value.trim())
            .unwrap_or_else(|| Reply::other(&format!("{value:?}"), spelling)),
        Outcome::Other { value } => Reply::other(&value, spelling),
        Outcome::Crash { error, fatal } => {
            Reply { fatal, ..Reply::new(Err(Fault::Crashed(error)), spelling) }
        }
    };
    Some(Reply { printed, ..reply })
}
