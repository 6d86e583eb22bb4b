//! Makes a player of one of a Python file's functions.

use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;
use ttt_protocol::wire::{Kind, Variant};

use super::adapter::Adapter;
use super::host;
use super::probes::PROBES;
use super::request::Request;
use crate::player::answer::Fault;
use crate::player::blocking::on_another_thread;
use crate::player::call::Call;
use crate::player::error::{LoadError, PlayerError};
use crate::player::file_name::file_name;
use crate::player::function::{self, Function, FunctionRunner};
use crate::player::handle::{LoadInfo, Player};
use crate::player::process::Process;
use crate::player::python_call::PythonCall;
use crate::player::spelling::Spelling;
use crate::player::text;
use crate::player::warm_up::warm_up;
use crate::player::workspace::Workspace;

/// A backstop: the host has shorter limits of its own, and can name the line.
const LOAD_TIME: Duration = Duration::from_mins(3);

/// All that it takes to start a function's host again.
pub struct PythonFunction {
    pub file: PathBuf,
    /// With neither this nor an `adapter`, the host searches the file.
    pub function: Option<String>,
    pub adapter: Option<Adapter>,
    pub variant: Variant,
    pub is_one_of_several: bool,
    pub workspace: Workspace,
    /// `None` until the host has made it.
    pub choice: Option<PythonCall>,
}

/// What the host says of a file that has loaded.
#[derive(Deserialize)]
struct Loaded {
    choice: PythonCall,
    notes: Vec<String>,
}

impl PythonFunction {
    pub async fn load(mut self, name: String, seed: u64) -> Result<Player, LoadError> {
        let (process, Loaded { choice, notes }) = self.launch(seed).await?;
        let call = match &self.adapter {
            Some(adapter) => Call::Adapter(adapter.name().to_owned()),
            None => Call::Python(Box::new(choice.clone())),
        };
        let info = LoadInfo { call, notes, confidence: choice.confidence, ..LoadInfo::default() };
        self.choice = Some(choice);
        Ok(Player::spawn(name, Kind::Bot, info, FunctionRunner { function: self, process, seed }))
    }

    async fn launch(&self, seed: u64) -> Result<(Process, Loaded), LoadError> {
        let text = text::read_string(&self.file).await?;
        let request = Request {
            text: Some(&text),
            function: self.function.as_deref(),
            adapter: self.adapter.as_ref().map(Adapter::to_text),
            variant: self.variant,
            is_one_of_several: self.is_one_of_several,
            known: self.choice.as_ref(),
            probes: on_another_thread(|| Ok(PROBES.as_slice())).await?,
            seed,
        };
        let mut child = host::start_function(&self.workspace, &self.file, &request).await?;
        let file = file_name(&self.file);
        let loaded = function::wait_until_loaded(&mut child, &[], &file, LOAD_TIME).await?;

        let mut process = Process::new(child);
        match function::call(&mut process, warm_up(self.variant), self.spelling()).await.choice {
            Err(Fault::Lacks(lack)) => Err(PlayerError::Lacks(lack).into()),
            // An exception leaves the process running, and is better reported with all its positions.
            Err(fault) if !process.is_running() => {
                Err(PlayerError::FailedWarmUp(format!("{file}: {fault}")).into())
            }
            _ => Ok((process, loaded)),
        }
    }
}

impl Function for PythonFunction {
    fn spelling(&self) -> Spelling {
        self.choice.as_ref().map_or(Spelling::Tuple, PythonCall::spelling)
    }

    async fn restart(&self, seed: u64) -> Result<Process, LoadError> {
        let (process, _) = self.launch(seed).await?;
        Ok(process)
    }
}
