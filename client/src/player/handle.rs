//! A running player: its task, and the handle by which it is asked.

use tokio::sync::{mpsc, oneshot};
use tokio_util::task::AbortOnDropHandle;
use ttt_protocol::Moves;
use ttt_protocol::internal::Ending;
use ttt_protocol::wire::{GameId, Kind};

use super::answer::Answer;
use super::call::Call;
use super::error::LoadError;
use super::runner::{Question, Runner};

/// Enough for the end of one game, the beginning of the next and a turn, so that none waits.
const MOST_REQUESTS: usize = 3;

/// Dropping it ends the player.
pub struct Player {
    name: String,
    kind: Kind,
    info: LoadInfo,
    requests: mpsc::Sender<PlayerRequest>,
    _task: AbortOnDropHandle<()>,
}

/// What loading a player brought to light.
#[derive(Clone, Debug, Default)]
pub struct LoadInfo {
    pub call: Call,
    /// The language that a Scheme file was loaded in, in words.
    pub language: Option<String>,
    /// What the loader left out of the file, or added to it.
    pub notes: Vec<String>,
}

enum PlayerRequest {
    Ask(Question, oneshot::Sender<Answer>),
    GameBegan(GameId),
    GameEnded(GameId, Option<(Moves, Ending)>),
    /// It is answered when the player has nothing else to do.
    Ready(oneshot::Sender<()>),
}

/// Stands in for a player that no longer starts.
struct Broken {
    cause: String,
}

impl Player {
    pub(super) fn spawn(name: String, kind: Kind, info: LoadInfo, runner: impl Runner) -> Self {
        let (requests, received) = mpsc::channel(MOST_REQUESTS);
        let task = AbortOnDropHandle::new(tokio::spawn(serve(runner, received)));
        Self { name, kind, info, requests, _task: task }
    }

    /// A player whose every answer is a crash, since it could not be started again.
    pub fn broken(name: String, error: &LoadError) -> Self {
        Self::spawn(name, Kind::Bot, LoadInfo::default(), Broken { cause: error.at_restart() })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn info(&self) -> &LoadInfo {
        &self.info
    }

    /// Waits for the player's answer. The player keeps its own clock.
    pub async fn ask(&self, question: Question) -> Answer {
        let (sender, answer) = oneshot::channel();
        self.send(PlayerRequest::Ask(question, sender)).await;
        answer.await.unwrap_or_else(|_| Answer::crashed("the player has stopped".into()))
    }

    pub async fn begin_game(&self, game: GameId) {
        self.send(PlayerRequest::GameBegan(game)).await;
    }

    /// `result` is `None` for a game that goes on without this player.
    pub async fn end_game(&self, game: GameId, result: Option<(Moves, Ending)>) {
        self.send(PlayerRequest::GameEnded(game, result)).await;
    }

    /// Waits until the player is over its last fault, so that a turn would reach it at once.
    pub async fn ready(&self) {
        let (sender, ready) = oneshot::channel();
        self.send(PlayerRequest::Ready(sender)).await;
        // If the task has ended, the next answer will say so.
        let _ = ready.await;
    }

    async fn send(&self, request: PlayerRequest) {
        // If the task has ended, the next answer will say so.
        let _ = self.requests.send(request).await;
    }
}

/// A reply that cannot be sent is to a caller that has stopped waiting, and is dropped.
async fn serve(mut runner: impl Runner, mut requests: mpsc::Receiver<PlayerRequest>) {
    while let Some(request) = requests.recv().await {
        match request {
            PlayerRequest::Ask(question, reply) => {
                reply.send(runner.answer(question).await).ok();
                runner.recover().await;
            }
            PlayerRequest::GameBegan(game) => runner.game_began(game),
            PlayerRequest::GameEnded(game, result) => runner.game_ended(game, result),
            PlayerRequest::Ready(reply) => {
                reply.send(()).ok();
            }
        }
    }
}

impl Runner for Broken {
    async fn answer(&mut self, _: Question) -> Answer {
        Answer::crashed(self.cause.clone())
    }
}
