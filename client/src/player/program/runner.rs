//! A program as a player: it is given each turn, and started again when it has ended.

use std::mem;

use ttt_protocol::wire::{GameId, Kind, Variant};

use super::invite::{Silence, invite};
use super::launch::Program;
use super::result_line::result_line;
use crate::player::answer::Answer;
use crate::player::call::Call;
use crate::player::error::LoadError;
use crate::player::handle::{LoadInfo, Player};
use crate::player::options::LoadOptions;
use crate::player::process::Process;
use crate::player::runner::{GameEnd, Question, Readiness, Runner};
use crate::player::workspace::Workspace;

struct ProgramRunner {
    program: Program,
    workspace: Workspace,
    variant: Variant,
    tells_results: bool,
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
        options: &LoadOptions,
    ) -> Result<Player, LoadError> {
        let process = self.launch(&workspace, options.variant).await?;
        let info = LoadInfo { call: Call::Program(self.as_typed()), ..LoadInfo::default() };
        let runner = ProgramRunner {
            program: self,
            workspace,
            variant: options.variant,
            tells_results: options.tells_results,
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

    async fn game_ended(&mut self, game: GameId, end: Option<GameEnd>) {
        self.is_between_games = true;
        let Some(end) = end.filter(|_| self.tells_results) else { return };
        // It hears also of the game in which it was stopped. If it does not start, its next turn
        // will say so.
        if self.process.is_running() || self.get_ready().await.is_ok() {
            self.process.notify(&result_line(game, end)).await;
        }
    }

    async fn get_ready(&mut self) -> Result<Readiness, LoadError> {
        self.process.keep_running(self.program.launch(&self.workspace, self.variant)).await
    }

    async fn finish(self) {
        self.process.finish().await;
    }
}
