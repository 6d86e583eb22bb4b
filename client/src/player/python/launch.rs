//! Makes a player of a Python function.

use std::path::PathBuf;

use serde::de::IgnoredAny;
use ttt_protocol::wire::Kind;

use super::host;
use crate::player::call::Call;
use crate::player::error::{LoadError, PlayerError};
use crate::player::file_name::file_name;
use crate::player::function::{self, Function, FunctionRunner};
use crate::player::handle::{LoadInfo, Player};
use crate::player::process::Process;
use crate::player::spelling::Spelling;
use crate::player::warm_up::{WARM_UP_TIME, warm_up};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PythonFunction {
    pub file: PathBuf,
    pub function: String,
}

impl PythonFunction {
    pub(in crate::player) async fn load(
        self,
        name: String,
        seed: u64,
    ) -> Result<Player, LoadError> {
        let process = self.launch(seed).await?;
        let info = LoadInfo { call: Call::Python(self.function.clone()), ..LoadInfo::default() };
        Ok(Player::spawn(name, Kind::Bot, info, FunctionRunner { function: self, process, seed }))
    }

    async fn launch(&self, seed: u64) -> Result<Process, LoadError> {
        let mut child = host::start_function(&self.file, &self.function, seed).await?;
        let file = file_name(&self.file);
        let IgnoredAny = function::wait_until_loaded(&mut child, &[], &file, WARM_UP_TIME).await?;

        let mut process = Process::new(child);
        let answer = function::call(&mut process, warm_up(), Self::SPELLING).await;
        // An exception leaves the process running, and is better reported with all its positions.
        match answer.choice {
            Err(fault) if !process.is_running() => {
                Err(PlayerError::FailedWarmUp(format!("{file}: {fault}")).into())
            }
            _ => Ok(process),
        }
    }
}

impl Function for PythonFunction {
    const SPELLING: Spelling = Spelling::Tuple;

    async fn restart(&self, seed: u64) -> Result<Process, LoadError> {
        self.launch(seed).await
    }
}
