//! Makes a player of a Python file: a program if it is one, or else one of its functions.

use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;
use ttt_protocol::wire::Kind;

use super::adapter::Adapter;
use super::choice::Choice;
use super::host;
use super::probes::PROBES;
use super::request::Request;
use super::source::ProgramSigns;
use crate::player::answer::Fault;
use crate::player::blocking::on_another_thread;
use crate::player::call::Call;
use crate::player::error::{LoadError, PlayerError};
use crate::player::file_name::file_name;
use crate::player::function::{self, Function, FunctionRunner};
use crate::player::handle::{LoadInfo, Player};
use crate::player::options::LoadOptions;
use crate::player::process::Process;
use crate::player::program::Program;
use crate::player::spelling::Spelling;
use crate::player::text;
use crate::player::warm_up::warm_up;
use crate::player::workspace::Workspace;

/// A backstop: the host has shorter limits of its own, and can name the line.
const LOAD_TIME: Duration = Duration::from_mins(3);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PythonFile {
    pub file: PathBuf,
    /// Without one, the file is run as a program or searched for its player.
    pub function: Option<String>,
}

/// All that it takes to start a function's host again.
struct PythonFunction {
    file: PathBuf,
    function: Option<String>,
    adapter: Option<Adapter>,
    workspace: Workspace,
    /// `None` until the host has made it.
    choice: Option<Choice>,
}

/// What the host says of a file that has loaded.
#[derive(Deserialize)]
struct Loaded {
    choice: Choice,
    notes: Vec<String>,
}

impl PythonFile {
    pub(in crate::player) async fn load(
        self,
        name: String,
        workspace: Workspace,
        options: &LoadOptions,
        seed: u64,
    ) -> Result<Player, LoadError> {
        let Self { file, function } = self;
        // A function that is named with its file goes before what is said for all files.
        let adapter = options.adapter.clone().filter(|_| function.is_none());
        let function = function.or_else(|| options.function.clone());
        let signs = if adapter.is_some() || function.is_some() {
            ProgramSigns::None
        } else {
            let file = file.clone();
            on_another_thread(move || Ok(ProgramSigns::of(&file))).await?
        };
        let program = Program::Python(file.clone());
        let function =
            PythonFunction { file, function, adapter, workspace: workspace.clone(), choice: None };
        if signs == ProgramSigns::None {
            return function.load(name, seed).await;
        }
        match program.load(name.clone(), workspace).await {
            Err(LoadError::Player(as_program)) if signs == ProgramSigns::Some => {
                match function.load(name, seed).await {
                    Err(LoadError::Player(as_function)) => {
                        Err(PlayerError::as_both(&as_program, &as_function).into())
                    }
                    loaded => loaded,
                }
            }
            Err(LoadError::Player(as_program)) if signs == ProgramSigns::NoFunctions => {
                let file = file_name(&function.file);
                Err(PlayerError::NoFunctions { file, as_program: Box::new(as_program) }.into())
            }
            loaded => loaded,
        }
    }
}

impl PythonFunction {
    async fn load(mut self, name: String, seed: u64) -> Result<Player, LoadError> {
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
            known: self.choice.as_ref(),
            probes: on_another_thread(|| Ok(PROBES.as_slice())).await?,
            seed,
        };
        let mut child = host::start_function(&self.workspace, &self.file, &request).await?;
        let file = file_name(&self.file);
        let loaded = function::wait_until_loaded(&mut child, &[], &file, LOAD_TIME).await?;

        let mut process = Process::new(child);
        match function::call(&mut process, warm_up(), self.spelling()).await.choice {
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
        self.choice.as_ref().map_or(Spelling::Tuple, Choice::spelling)
    }

    async fn restart(&self, seed: u64) -> Result<Process, LoadError> {
        let (process, _) = self.launch(seed).await?;
        Ok(process)
    }
}
