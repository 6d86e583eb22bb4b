//! A running player: its task, and the handle by which it is asked.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};
use tokio_util::task::AbortOnDropHandle;
use ttt_protocol::wire::{GameId, Kind};

use super::answer::Answer;
use super::call::Call;
use super::confidence::Confidence;
use super::error::{ComputerError, LoadError};
use super::runner::{GameEnd, Question, Readiness, Runner};

/// Enough for the end of one game, the beginning of the next and a turn, so that none waits.
const MOST_REQUESTS: usize = 3;

const USUAL_MOVE_TIME: Duration = Duration::from_secs(10);

/// A plain search in Python takes 6 to 12 s for the empty board.
pub const SEARCH_MOVE_TIME: Duration = Duration::from_mins(1);

/// Dropping it kills the player. [`finish`](Self::finish) lets it end by itself.
pub struct Player {
    name: String,
    kind: Kind,
    info: LoadInfo,
    has_process: bool,
    requests: mpsc::Sender<PlayerRequest>,
    task: AbortOnDropHandle<()>,
}

/// What loading a player brought to light.
#[derive(Clone, Debug, Default)]
pub struct LoadInfo {
    pub call: Call,
    /// The language that a Scheme file was loaded in, in words.
    pub language: Option<String>,
    /// What the loader left out of the file, or added to it.
    pub notes: Vec<String>,
    pub confidence: Confidence,
    /// Which of a student's files it is, as the student calls it.
    pub file: Option<PathBuf>,
    /// What it gets on top of its time for the first move of each game, since it starts anew.
    pub start_up_time: Duration,
    /// It can follow a game only from the empty board.
    pub refuses_openings: bool,
}

enum PlayerRequest {
    Ask(Question, oneshot::Sender<Answer>),
    GameBegan(GameId),
    GameEnded(GameId, Option<GameEnd>),
    GetReady(oneshot::Sender<Result<Readiness, LoadError>>),
}

/// Stands in for a player that no longer starts.
struct Broken {
    cause: String,
}

impl LoadInfo {
    /// The player's time for a move, unless the user has `chosen` one.
    pub fn move_time(&self, chosen: Option<Duration>) -> Duration {
        chosen.unwrap_or(if self.call.is_cs50() { SEARCH_MOVE_TIME } else { USUAL_MOVE_TIME })
    }
}

impl Player {
    pub(super) fn spawn<R: Runner>(name: String, kind: Kind, info: LoadInfo, runner: R) -> Self {
        let (requests, received) = mpsc::channel(MOST_REQUESTS);
        let task = AbortOnDropHandle::new(tokio::spawn(serve(runner, received)));
        Self { name, kind, info, has_process: R::HAS_PROCESS, requests, task }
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

    /// The same player, as one of a student's files.
    pub fn found_in(mut self, file: PathBuf, notes: impl Iterator<Item = String>) -> Self {
        self.info.file = Some(file);
        self.info.notes.extend(notes);
        self
    }

    pub fn renamed(self, name: String) -> Self {
        Self { name, ..self }
    }

    /// Waits for the player's answer. The player keeps its own clock.
    /// After a fault, it must [`get_ready`](Self::get_ready) before it can answer again.
    pub async fn ask(&self, question: Question) -> Answer {
        let (sender, answer) = oneshot::channel();
        self.send(PlayerRequest::Ask(question, sender)).await;
        answer.await.unwrap_or_else(|_| Answer::crashed("the player has stopped".into()))
    }

    pub async fn begin_game(&self, game: GameId) {
        self.send(PlayerRequest::GameBegan(game)).await;
    }

    /// `end` is `None` for a game that goes on without this player.
    pub async fn end_game(&self, game: GameId, end: Option<GameEnd>) {
        self.send(PlayerRequest::GameEnded(game, end)).await;
    }

    /// Starts the player again if its process has ended or been stopped. If that fails, its next
    /// answer is a crash.
    pub async fn get_ready(&self) -> Result<Readiness, LoadError> {
        if !self.has_process {
            return Ok(Readiness::Ready);
        }
        let (sender, ready) = oneshot::channel();
        self.send(PlayerRequest::GetReady(sender)).await;
        // If the task has ended, the next answer will say so.
        ready.await.unwrap_or(Ok(Readiness::Ready))
    }

    /// As [`get_ready`](Self::get_ready), where a player that does not restart just loses.
    pub async fn get_ready_if_it_starts(&self) -> Result<(), ComputerError> {
        match self.get_ready().await {
            Ok(_) | Err(LoadError::Player(_)) => Ok(()),
            Err(LoadError::Computer(error)) => Err(error),
        }
    }

    /// Ends the player's input, and gives it a second to save what it has learned.
    pub async fn finish(self) {
        drop(self.requests);
        // A task that has failed has nothing left to finish.
        let _ = self.task.await;
    }

    async fn send(&self, request: PlayerRequest) {
        // If the task has ended, the next answer will say so.
        let _ = self.requests.send(request).await;
    }
}

async fn serve(mut runner: impl Runner, mut requests: mpsc::Receiver<PlayerRequest>) {
    while let Some(request) = requests.recv().await {
        let flow = match request {
            PlayerRequest::Ask(question, caller) => reply(caller, runner.answer(question)).await,
            PlayerRequest::GetReady(caller) => reply(caller, runner.get_ready()).await,
            PlayerRequest::GameBegan(game) => {
                runner.game_began(game);
                ControlFlow::Continue(())
            }
            PlayerRequest::GameEnded(game, end) => {
                runner.game_ended(game, end).await;
                ControlFlow::Continue(())
            }
        };
        if flow.is_break() {
            break;
        }
    }
    runner.finish().await;
}

/// A caller stops waiting only when it is through with the player, which then need not think on.
async fn reply<T>(
    mut caller: oneshot::Sender<T>,
    work: impl Future<Output = T>,
) -> ControlFlow<()> {
    let result = tokio::select! {
        biased;
        result = work => result,
        () = caller.closed() => return ControlFlow::Break(()),
    };
    caller.send(result).ok();
    ControlFlow::Continue(())
}

impl Runner for Broken {
    async fn answer(&mut self, _: Question) -> Answer {
        Answer::crashed(self.cause.clone())
    }
}
