//! A program as a player: it is given each turn, and started again when it has ended.

use std::mem;

use ttt_protocol::internal::{AnyMoves, Ending};
use ttt_protocol::wire::{GameId, Kind};

use super::invite::{Silence, invite};
use super::launch::Program;
use crate::player::answer::Answer;
use crate::player::call::Call;
use crate::player::error::LoadError;
use crate::player::handle::{LoadInfo, Player};
use crate::player::process::Process;
use crate::player::runner::{Question, Readiness, Runner};
use crate::player::workspace::Workspace;

struct ProgramRunner {
    program: Program,
    workspace: Workspace,
    process: Process,
    /// An invitation must name a game. So each position outside a game is given one of its own,
    /// which also suits programs that remember things by game.
    positions_outside_games: u64,
    /// A game has ended, and it has had no turn since.
    is_between_games: bool,
}

impl Program {
    pub(in crate::player) async fn load(
        self,
        name: String,
        workspace: Workspace,
    ) -> Result<Player, LoadError> {
        let process = self.launch(&workspace).await?;
        let info = LoadInfo { call: Call::Program(self.as_typed()), ..LoadInfo::default() };
        let runner = ProgramRunner {
            program: self,
            workspace,
            process,
            positions_outside_games: 0,
            is_between_games: false,
        };
        Ok(Player::spawn(name, Kind::Bot, info, runner))
    }
}

impl Runner for ProgramRunner {
    const HAS_PROCESS: bool = true;

    async fn answer(&mut self, question: Question) -> Answer {
        let game = if let Some(game) = question.game {
            game
        } else {
            self.positions_outside_games += 1;
            GameId(self.positions_outside_games)
        };
        let answer = invite(&mut self.process, game, question, Silence::IsThinking).await;
        // It was still on its way out when this game began, so the turn has not reached it.
        let ended_with_last_game =
            mem::take(&mut self.is_between_games) && self.process.ended_unasked();
        if ended_with_last_game && self.get_ready().await.is_ok() {
            return invite(&mut self.process, game, question, Silence::IsThinking).await;
        }
        answer
    }

    fn game_ended(&mut self, _: GameId, _: Option<(AnyMoves, Ending)>) {
        self.is_between_games = true;
    }

    async fn get_ready(&mut self) -> Result<Readiness, LoadError> {
        self.process.keep_running(self.program.launch(&self.workspace)).await
    }

    async fn finish(self) {
        self.process.finish().await;
    }
}
