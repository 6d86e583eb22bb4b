//! The process behind a player. It is killed when it is late or cannot go on.

use std::time::Duration;

use humantime::format_duration;

use super::child::{Child, NoReply, Printed};
use super::output::after_printing;
use crate::player::answer::{Answer, Fault};
use crate::player::error::LoadError;
use crate::player::reply::Reply;
use crate::player::runner::{Question, Readiness};
use crate::player::spelling::Spelling;
use crate::stopwatch::Stopwatch;

/// Every wait is bounded, also for a turn without a clock.
const LONGEST_WAIT: Duration = Duration::from_hours(24 * 365);

pub enum Process {
    Running(Box<Child>),
    /// There is none, for this reason.
    Down(String),
    /// It has ended without reading its last request.
    EndedUnasked,
}

/// After how long a process counts as hung.
pub fn time_limit(question: Question) -> Duration {
    question.turn.time.unwrap_or(LONGEST_WAIT)
}

impl Process {
    pub fn new(child: Child) -> Self {
        Self::Running(Box::new(child))
    }

    pub fn is_running(&self) -> bool {
        matches!(self, Self::Running(_))
    }

    pub fn ended_unasked(&self) -> bool {
        matches!(self, Self::EndedUnasked)
    }

    /// Replaces a child that has ended or been stopped by the one that `restart` gives.
    pub async fn keep_running(
        &mut self,
        restart: impl Future<Output = Result<Self, LoadError>>,
    ) -> Result<Readiness, LoadError> {
        let readiness = match self {
            Self::Running(child) => match child.exit_status() {
                Some(status) => Readiness::HadEnded(status),
                None => return Ok(Readiness::Ready),
            },
            Self::Down(_) | Self::EndedUnasked => Readiness::Ready,
        };
        // What the old one has started must not meet the new one.
        self.stop();
        match restart.await {
            Ok(restarted) => {
                *self = restarted;
                Ok(readiness)
            }
            Err(error) => {
                *self = Self::Down(error.at_restart());
                Err(error)
            }
        }
    }

    pub async fn finish(self) {
        if let Self::Running(child) = self {
            child.finish().await;
        }
    }

    /// Sends a line that is not to be answered.
    pub async fn notify(&mut self, line: &[u8]) {
        if let Self::Running(child) = self {
            child.notify(line).await;
        }
    }

    /// Sends `request`, and waits up to `limit` for a line that `read` takes as the reply.
    pub(in crate::player) async fn timed_exchange(
        &mut self,
        request: &[u8],
        limit: Duration,
        read: impl Fn(&str) -> Option<Reply>,
        time_out_hint: impl Fn(Printed) -> &'static str,
    ) -> Answer {
        let child = match self {
            Self::Running(child) => child,
            Self::Down(why) => return Answer::crashed(why.clone()),
            Self::EndedUnasked => return Answer::crashed("it has ended".into()),
        };
        let request = child.finish_notices(request).await;
        child.skip_old_output().await;
        let mut stopwatch = Stopwatch::start();
        let replied = child.exchange(&[request], &mut stopwatch, limit, read).await;
        let took = stopwatch.elapsed().min(limit);
        let output = child.take_output().await;
        let ended_unasked = matches!(replied, Err(NoReply::Ended(_))) && child.has_unread_input();

        let timed_out = |hint| {
            let limit = format_duration(limit);
            let printed = after_printing(&output);
            fatal(Fault::TimedOut(format!("it gave no answer within {limit}{printed}{hint}")))
        };
        let reply = match replied {
            Ok(reply) if took < limit => reply,
            // Tokio's timer may ring a little late, so a reply that it let through can be late too.
            Ok(_) => timed_out(""),
            Err(NoReply::TimedOut(printed)) => timed_out(time_out_hint(printed)),
            Err(NoReply::Exceeded(excess)) => fatal(Fault::OutOfMemory(excess.to_string())),
            Err(NoReply::Ended(how)) => fatal(Fault::Crashed(how + &after_printing(&output))),
        };
        if ended_unasked {
            *self = Self::EndedUnasked;
        } else if reply.is_fatal {
            self.stop();
        }
        Answer {
            choice: reply.choice,
            spelling: reply.spelling,
            took,
            output: reply.printed + &output,
        }
    }

    fn stop(&mut self) {
        *self = Self::Down("it has been stopped".into());
    }
}

fn fatal(fault: Fault) -> Reply {
    Reply { is_fatal: true, ..Reply::new(Err(fault), Spelling::Name) }
}
