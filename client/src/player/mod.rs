//! A player is a task with two channels: invitations in, answers out.
//!
//! It cannot tell whether a local game, the grader or a server is at the other end, so each kind
//! of player is written once and works everywhere.

mod hosted;
mod human;
mod level;
mod notation;
mod process;
mod program;
mod python;
mod scheme;
mod spec;

use std::fmt;
use std::time::Duration;

use tokio::sync::{mpsc, watch};
use tokio_util::task::AbortOnDropHandle;
use ttt_protocol::Square;
use ttt_protocol::wire::{GameId, Invitation, Kind};

pub use notation::{Call, Spelling};
pub use spec::Spec;

/// A player's reply to one invitation.
#[derive(Clone, Debug)]
pub struct Answer {
    pub game: GameId,
    pub ply: u32,
    /// The square may still be taken: that is for whoever asked to judge.
    pub choice: Result<Square, Fault>,
    /// How it wrote the square.
    pub spelling: Spelling,
    /// The player's own time, which leaves out any start-up.
    pub took: Duration,
    /// What it printed beside its answer.
    pub output: String,
}

/// Why an answer holds no square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// What it answered instead.
    NotASquare(String),
    Crashed(String),
    TimedOut(String),
    /// A person gave up this game.
    Resigned,
    /// A person gave up this game, and wants no more.
    Quit,
}

/// What starting a player brought to light.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub call: Call,
    /// The language that a Scheme file was loaded in.
    pub language: Option<String>,
    /// What the loader left out of the file, or added to it.
    pub notes: Vec<String>,
}

/// The handle of a running player. Dropping it ends the player.
pub struct Player {
    name: String,
    kind: Kind,
    profile: Profile,
    invitations: mpsc::Sender<(Invitation, Duration)>,
    answers: mpsc::Receiver<Answer>,
    restarting: watch::Receiver<bool>,
    _task: AbortOnDropHandle<()>,
}

/// The player's own ends of its channels.
struct Desk {
    /// Each with the time after which the player counts as hung.
    invitations: mpsc::Receiver<(Invitation, Duration)>,
    answers: mpsc::Sender<Answer>,
    restarting: watch::Sender<bool>,
}

impl Player {
    fn spawn<Task>(name: String, kind: Kind, task: impl FnOnce(Desk) -> Task) -> Self
    where
        Task: Future<Output = ()> + Send + 'static,
    {
        let (invite, invitations) = mpsc::channel(1);
        let (answer, answers) = mpsc::channel(1);
        let (restart, restarting) = watch::channel(false);
        let task = tokio::spawn(task(Desk { invitations, answers: answer, restarting: restart }));
        let profile = Profile::default();
        Self {
            name,
            kind,
            profile,
            invitations: invite,
            answers,
            restarting,
            _task: AbortOnDropHandle::new(task),
        }
    }

    /// Stands in for a player that no longer starts: every answer is a crash.
    pub fn broken(name: String, cause: String) -> Self {
        Self::spawn(name, Kind::Bot, |desk| {
            desk.serve(async move |invitation| {
                Answer::to(invitation, Err(Fault::Crashed(cause.clone())), Duration::ZERO)
            })
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Invites the player and waits for its answer. The player keeps its own clock.
    pub async fn ask(&mut self, invitation: Invitation) -> Answer {
        self.ask_within(invitation, Duration::from_millis(invitation.time_ms)).await
    }

    /// Waits until the player is over its last fault, so that an invitation would reach it at once.
    pub async fn recover(&mut self) {
        // If the task has ended, the next answer will say so.
        let _ = self.restarting.wait_for(|restarting| !restarting).await;
    }

    /// As [`ask`](Self::ask), but it is stopped only after `limit`, whatever the invitation says.
    pub async fn ask_within(&mut self, invitation: Invitation, limit: Duration) -> Answer {
        // If the task has ended, so have its answers.
        let _ = self.invitations.send((invitation, limit)).await;
        while let Some(answer) = self.answers.recv().await {
            // Any other answer is to a call that was dropped.
            if (answer.game, answer.ply) == (invitation.game, invitation.ply) {
                return answer;
            }
        }
        Answer::to(invitation, Err(Fault::Crashed("the player has stopped".into())), Duration::ZERO)
    }
}

impl Desk {
    /// Answers invitations, one at a time, until the handle is dropped.
    async fn serve(mut self, mut answer: impl AsyncFnMut(Invitation) -> Answer) {
        while let Some((invitation, _)) = self.invitations.recv().await
            && self.answers.send(answer(invitation).await).await.is_ok()
        {}
    }
}

impl Answer {
    fn to(invitation: Invitation, choice: Result<Square, Fault>, took: Duration) -> Self {
        let Invitation { game, ply, .. } = invitation;
        Self { game, ply, choice, spelling: Spelling::Name, took, output: String::new() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotASquare(given) => write!(f, "it answered {given}, which is not a square"),
            Self::Crashed(cause) | Self::TimedOut(cause) => f.write_str(cause),
            Self::Resigned | Self::Quit => f.write_str("resigned"),
        }
    }
}
