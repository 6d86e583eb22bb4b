//! The process behind a player. It is killed when it is late or cannot go on.

use std::time::{Duration, Instant};

use humantime::format_duration;

use super::child::{Child, NoReply};
use super::output::after_printing;
use crate::player::answer::{Answer, Fault};
use crate::player::error::LoadError;
use crate::player::reply::Reply;
use crate::player::runner::Question;
use crate::player::spelling::Spelling;

/// Every wait is bounded, also for a turn without a clock.
const LONGEST_WAIT: Duration = Duration::from_hours(24 * 365);

pub enum Process {
    Running(Box<Child>),
    /// There is none, for this reason.
    Down(String),
}

/// After how long a process counts as hung.
pub fn time_limit(question: Question) -> Duration {
    question.turn.time.unwrap_or(LONGEST_WAIT)
}

impl Process {
    pub fn new(child: Child) -> Self {
        Self::Running(Box::new(child))
    }

    #[expect(clippy::needless_pass_by_value, reason = "it is given to `unwrap_or_else`")]
    pub fn not_restarted(error: LoadError) -> Self {
        Self::Down(error.at_restart())
    }

    pub fn is_running(&self) -> bool {
        matches!(self, Self::Running(_))
    }

    /// Sends `request`, and waits up to `limit` for a line that `read` takes as the reply.
    pub(in crate::player) async fn timed_exchange(
        &mut self,
        request: &[u8],
        limit: Duration,
        read: impl Fn(&str) -> Option<Reply>,
        time_out_hint: &str,
    ) -> Answer {
        let child = match self {
            Self::Running(child) => child,
            Self::Down(why) => return Answer::crashed(why.clone()),
        };
        child.skip_old_output().await;
        let began = Instant::now();
        let replied = child.exchange(&[request], limit, read).await;
        let took = began.elapsed().min(limit);
        let output = child.take_output();

        let reply = match replied {
            // Tokio's timer may ring a little late, so a reply that it let through can be late too.
            Ok(reply) if took < limit => reply,
            Ok(_) | Err(NoReply::TimedOut) => {
                let limit = format_duration(limit);
                let printed = after_printing(&output);
                fatal(Fault::TimedOut(format!(
                    "it gave no answer within {limit}{printed}{time_out_hint}"
                )))
            }
            Err(NoReply::Ended(how)) => fatal(Fault::Crashed(how + &after_printing(&output))),
        };
        if reply.is_fatal {
            *self = Self::Down("it has been stopped".into());
        }
        Answer {
            choice: reply.choice,
            spelling: reply.spelling,
            took,
            output: reply.printed + &output,
        }
    }
}

fn fatal(fault: Fault) -> Reply {
    Reply { is_fatal: true, ..Reply::new(Err(fault), Spelling::Name) }
}
