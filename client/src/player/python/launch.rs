//! Starts the Python host for one function.

use std::path::PathBuf;

use serde::de::IgnoredAny;
use tokio::process::Command;
use ttt_protocol::wire::Kind;

use crate::player::call::Call;
use crate::player::error::{ComputerError, LoadError, PlayerError};
use crate::player::file_name::file_name;
use crate::player::function::{self, Function, FunctionRunner};
use crate::player::handle::{LoadInfo, Player};
use crate::player::process::{Child, Process};
use crate::player::spelling::Spelling;
use crate::player::warm_up::{WARM_UP_TIME, warm_up};

/// `python3 -c` imports from the working folder first, where a student's `json.py` may lie.
const HOST: &str =
    concat!("import sys; sys.path = [p for p in sys.path if p]\n", include_str!("host.py"));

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
        let mut command = Command::new("python3");
        command.args(["-B", "-c", HOST]).arg(&self.file).args([&self.function, &seed.to_string()]);
        // Otherwise the order of a set would differ from run to run, whatever the seed.
        command.env("PYTHONHASHSEED", "0");
        let mut child = Child::spawn(command)
            .map_err(|cause| ComputerError::NoInterpreter { name: "python3".into(), cause })?;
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
