//! Gives each game a fresh process.

use std::collections::HashMap;
use std::time::Duration;

use ttt_protocol::wire::{GameId, Kind};

use super::game::FollowedGame;
use super::javascript::start_javascript;
use crate::player::answer::{Answer, Fault};
use crate::player::error::{LoadError, PlayerError};
use crate::player::handle::{LoadInfo, Player};
use crate::player::process::{Child, Process, after_printing};
use crate::player::program::Program;
use crate::player::runner::{GameEnd, Question, Readiness, Runner};
use crate::player::workspace::Workspace;
use crate::system::StdoutKind;

/// How many games such a bot plays at once. Each costs a process, and those are often large.
pub const MOST_CODINGAME_GAMES: u32 = 16;

/// Such bots count on more time for their first move.
const START_UP_TIME: Duration = Duration::from_secs(1);

struct CodinGameRunner {
    program: Program,
    workspace: Workspace,
    /// The process for the next game. It starts up while no clock of that game runs.
    spare: Option<Child>,
    games: HashMap<Option<GameId>, FollowedGame>,
    /// One of its processes has named a square, so the program does run.
    has_answered: bool,
}

pub(in crate::player) async fn load(
    program: Program,
    name: String,
    workspace: Workspace,
) -> Result<Player, LoadError> {
    if let Some(error) = program.why_it_cannot_start() {
        return Err(error.into());
    }
    let mut runner = CodinGameRunner {
        program,
        workspace,
        spare: None,
        games: HashMap::new(),
        has_answered: false,
    };
    runner.get_ready().await?;
    let info =
        LoadInfo { start_up_time: START_UP_TIME, refuses_openings: true, ..LoadInfo::default() };
    Ok(Player::spawn(name, Kind::Bot, info, runner))
}

impl CodinGameRunner {
    async fn start(&self) -> Result<Child, LoadError> {
        match &self.program {
            Program::JavaScript(file) => start_javascript(&self.workspace, file).await,
            // On CodinGame a bot need not flush, and the template for C does not.
            program => program.start(&self.workspace, StdoutKind::Terminal).await,
        }
    }

    async fn new_game(&mut self) -> Result<FollowedGame, Fault> {
        if self.games.len() >= MOST_CODINGAME_GAMES as usize {
            let why =
                format!("it is playing {MOST_CODINGAME_GAMES} other games, which is the most");
            return Err(Fault::Declined(why));
        }
        let child = match self.spare.take() {
            Some(spare) => spare,
            None => self.start().await.map_err(|error| Fault::Crashed(error.at_restart()))?,
        };
        Ok(FollowedGame::new(Process::new(child)))
    }
}

impl Runner for CodinGameRunner {
    const HAS_PROCESS: bool = true;

    async fn answer(&mut self, question: Question) -> Answer {
        let mut game = match self.games.remove(&question.game) {
            Some(game) => game,
            None => match self.new_game().await {
                Ok(game) => game,
                Err(fault) => return Answer::new(Err(fault), Duration::ZERO),
            },
        };
        let answer = game.answer(question).await;
        self.games.insert(question.game, game);
        self.has_answered |= answer.choice.is_ok();
        answer
    }

    async fn get_ready(&mut self) -> Result<Readiness, LoadError> {
        let mut readiness = Readiness::Ready;
        if let Some(mut spare) = self.spare.take() {
            let Some(status) = spare.exit_status() else {
                self.spare = Some(spare);
                return Ok(Readiness::Ready);
            };
            if !self.has_answered {
                let printed = after_printing(&spare.take_output().await);
                let why = format!("it ended with {status} before its first turn{printed}");
                return Err(PlayerError::FailedWarmUp(why).into());
            }
            readiness = Readiness::HadEnded(status);
        }
        self.spare = Some(self.start().await?);
        Ok(readiness)
    }

    async fn game_ended(&mut self, game: GameId, _: Option<GameEnd>) {
        self.games.remove(&Some(game));
    }
}
