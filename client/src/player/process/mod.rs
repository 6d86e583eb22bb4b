//! A player that is a child process. Its task keeps the time, and kills and restarts the child.

mod child;
mod output;

use std::time::{Duration, Instant};

use humantime::format_duration;
use ttt_protocol::Square;
use ttt_protocol::internal::excerpt;
use ttt_protocol::wire::{Invitation, Kind};

pub use child::{Child, Group, Silence};

use super::{Answer, Desk, Fault, Player, Profile, Spelling};

/// What sets one kind of child process apart from the others.
pub trait Runner: Send + Sync + 'static {
    /// Added to the message of a time-out.
    const IF_LATE: &str = "";

    /// Starts the child and waits until it is ready for its first move.
    fn launch(&self, seed: u64) -> impl Future<Output = anyhow::Result<Launched>> + Send;

    fn request(invitation: Invitation) -> Vec<u8>;

    /// The reply that `line` is, unless it is debug output.
    fn reply(line: &str, invitation: Invitation) -> Option<Reply>;
}

pub struct Launched {
    pub child: Child,
    /// The name that the player gives itself, if it does.
    pub name: Option<String>,
    pub profile: Profile,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Reply {
    pub choice: Result<Square, Fault>,
    pub spelling: Spelling,
    pub printed: String,
    pub took: Duration,
    /// The child cannot go on.
    pub fatal: bool,
}

impl Reply {
    pub fn new(choice: Result<Square, Fault>, spelling: Spelling) -> Self {
        Self { choice, spelling, printed: String::new(), took: Duration::ZERO, fatal: false }
    }

    pub fn pair([row, col]: [i64; 2], spelling: Spelling) -> Self {
        let square = row.try_into().ok().zip(col.try_into().ok());
        let square = square.and_then(|(row, col)| Square::new(row, col));
        Self::new(
            square.ok_or_else(|| Fault::NotASquare(spelling.write_pair([row, col]))),
            spelling,
        )
    }

    /// An answer of `given`, which is no square.
    pub fn other(given: &str, spelling: Spelling) -> Self {
        Self::new(Err(Fault::NotASquare(excerpt(given, 120))), spelling)
    }

    fn fatal(fault: Fault) -> Self {
        Self { fatal: true, ..Self::new(Err(fault), Spelling::Name) }
    }
}

pub async fn start(runner: impl Runner, name: String, seed: u64) -> anyhow::Result<Player> {
    let Launched { child, name: own_name, profile } = runner.launch(seed).await?;
    let task = |desk| serve(desk, runner, child, seed);
    Ok(Player { profile, ..Player::spawn(own_name.unwrap_or(name), Kind::Bot, task) })
}

async fn serve<R: Runner>(mut desk: Desk, runner: R, first: Child, mut seed: u64) {
    let mut running = anyhow::Ok(first);
    while let Some((invitation, limit)) = desk.invitations.recv().await {
        let reply = match &mut running {
            Ok(child) => ask::<R>(child, invitation, limit).await,
            Err(error) => Reply::fatal(Fault::Crashed(format!("it did not restart: {error:#}"))),
        };
        let Reply { choice, spelling, printed, took, fatal } = reply;
        let answer = Answer { spelling, output: printed, ..Answer::to(invitation, choice, took) };
        desk.restarting.send_replace(fatal);
        if desk.answers.send(answer).await.is_err() {
            return;
        }
        if fatal {
            // Now rather than at the next invitation, when a server's clock would be running.
            drop(running);
            seed = seed.wrapping_add(1);
            running = runner.launch(seed).await.map(|launched| launched.child);
            desk.restarting.send_replace(false);
        }
    }
}

/// Puts one position to `child`, and waits up to `limit`.
pub async fn ask<R: Runner>(child: &mut Child, invitation: Invitation, limit: Duration) -> Reply {
    child.pass_over_output().await;
    let began = Instant::now();
    let request = R::request(invitation);
    let reply = child.exchange(&[&request], limit, |line| R::reply(line, invitation)).await;
    let (took, output) = (began.elapsed().min(limit), child.take_output());
    let mut reply = match reply {
        // The timer is coarser than the clock.
        Ok(reply) if took < limit => reply,
        Ok(_) | Err(Silence::TimedOut) => {
            Reply::fatal(Fault::TimedOut(late(limit) + &last_words(&output) + R::IF_LATE))
        }
        Err(Silence::Ended(how)) => Reply::fatal(Fault::Crashed(how + &last_words(&output))),
    };
    reply.printed.push_str(&output);
    Reply { took, ..reply }
}

fn late(limit: Duration) -> String {
    format!("it gave no answer within {}", format_duration(limit))
}

/// The last line of `output`, to follow a message. That is where most languages put the cause.
pub fn last_words(output: &str) -> String {
    let mut lines = output.lines().map(str::trim).filter(|line| !line.is_empty());
    // Node ends with its version, after a stack.
    let error = lines.clone().rfind(|line| line.contains("Error") && !line.starts_with("at "));
    let line = error.or_else(|| lines.next_back()).map(|line| excerpt(line, 200));
    line.map_or_else(String::new, |line| format!(", after printing \"{line}\""))
}
