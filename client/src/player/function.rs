//! A function as a player. A host, which is our own program, loads it and calls it.
//!
//! A host says in one line of JSON whether the file loaded. Then it gets a line of digits a move:
//! the cells, `me`, and in Ultimate the row and the column of each legal square. It replies to each
//! in one line of JSON.

use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use ttt_protocol::internal::Turn;
use ttt_protocol::wire::Variant;

use super::answer::{Answer, Fault, Shape};
use super::confidence::Confidence;
use super::error::{LoadError, PlayerError};
use super::process::{Child, NoReply, Process, after_printing, time_limit};
use super::reply::Reply;
use super::runner::{Question, Readiness, Runner};
use super::spelling::Spelling;
use crate::stopwatch::Stopwatch;

/// A function in one language.
pub(super) trait Function: Send + Sync + 'static {
    /// How it writes a square in numbers.
    fn spelling(&self) -> Spelling;

    /// Starts a host anew, and waits until it is ready for its first move.
    fn restart(&self, seed: u64) -> impl Future<Output = Result<Process, LoadError>> + Send;
}

pub(super) struct FunctionRunner<F> {
    pub function: F,
    pub process: Process,
    /// The seed that the process was started with.
    pub seed: u64,
}

/// A host's first line. What `Ready` holds depends on the language.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum LoadLine<Ready> {
    Ready(Ready),
    Refused { error: String, confidence: Confidence },
}

/// A host's line for a move.
#[derive(Deserialize)]
struct CallLine {
    #[serde(flatten)]
    result: CallResult,
    /// Empty from a host that lets its function print to stderr.
    #[serde(default)]
    printed: String,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum CallResult {
    Move {
        square: [i64; 2],
    },
    /// A string, which may name a square.
    Text {
        value: String,
    },
    Other {
        value: String,
        #[serde(flatten)]
        shape: Shape,
    },
    Crash {
        error: String,
        #[serde(default)]
        fatal: bool,
    },
    OutOfMemory {
        error: String,
    },
    Lacks {
        error: String,
    },
}

impl<F: Function> Runner for FunctionRunner<F> {
    const HAS_PROCESS: bool = true;

    async fn answer(&mut self, question: Question) -> Answer {
        call(&mut self.process, question, self.function.spelling()).await
    }

    async fn get_ready(&mut self) -> Result<Readiness, LoadError> {
        let restart = async {
            // With the same seed it would make the same random choices, and fail as before.
            self.seed = self.seed.wrapping_add(1);
            self.function.restart(self.seed).await
        };
        self.process.keep_running(restart).await
    }

    async fn finish(self) {
        self.process.finish().await;
    }
}

/// Sends a new host its `input`, and waits until it has loaded `file`.
pub(super) async fn wait_until_loaded<Ready: DeserializeOwned>(
    child: &mut Child,
    input: &[&[u8]],
    file: &str,
    limit: Duration,
) -> Result<Ready, PlayerError> {
    let read = |line: &str| serde_json::from_str(line).ok();
    let line = child.exchange(input, &mut Stopwatch::start(), limit, read).await;
    let output = child.take_output().await;
    match line {
        Ok(LoadLine::Ready(ready)) => Ok(ready),
        Ok(LoadLine::Refused { error, confidence }) => {
            Err(PlayerError::Refused { error, confidence })
        }
        Err(NoReply::TimedOut(_)) => Err(PlayerError::StillLoading { file: file.into(), limit }),
        Err(NoReply::Exceeded(excess)) => {
            Err(PlayerError::EndedWhileLoading { file: file.into(), how: excess.to_string() })
        }
        Err(NoReply::Ended(how)) => {
            let how = how + &after_printing(&output);
            Err(PlayerError::EndedWhileLoading { file: file.into(), how })
        }
    }
}

pub(super) async fn call(process: &mut Process, question: Question, spelling: Spelling) -> Answer {
    let read = |line: &str| read_call_line(line, question.turn.board.variant(), spelling);
    process.timed_exchange(&request(question.turn), time_limit(question), read, |_| "").await
}

fn request(turn: Turn) -> Vec<u8> {
    let mut numbers = turn.board.rows().concat();
    numbers.push(turn.me.number());
    if turn.board.variant() == Variant::Ultimate {
        numbers.extend(turn.board.legal().into_iter().flat_map(|it| [it.row(), it.col()]));
    }
    numbers.into_iter().map(|number| b'0' + number).chain([b'\n']).collect()
}

fn read_call_line(line: &str, variant: Variant, spelling: Spelling) -> Option<Reply> {
    let CallLine { result, printed } = serde_json::from_str(line).ok()?;
    let reply = match result {
        CallResult::Move { square } => Reply::pair(variant, square, spelling),
        CallResult::Text { value } => Reply::from_text(variant, value.trim())
            .unwrap_or_else(|| Reply::non_square(&format!("{value:?}"), Shape::Other, spelling)),
        CallResult::Other { value, shape } => Reply::non_square(&value, shape, spelling),
        CallResult::Crash { error, fatal } => {
            Reply { is_fatal: fatal, ..Reply::new(Err(Fault::Crashed(error)), spelling) }
        }
        CallResult::OutOfMemory { error } => {
            Reply { is_fatal: true, ..Reply::new(Err(Fault::OutOfMemory(error)), spelling) }
        }
        CallResult::Lacks { error } => Reply::new(Err(Fault::Lacks(error)), spelling),
    };
    Some(Reply { printed, ..reply })
}
