//! A Python file or a notebook, which is a program or else holds a function.

use std::path::PathBuf;

use super::blocking::on_another_thread;
use super::error::{LoadError, PlayerError};
use super::file_name::file_name;
use super::handle::Player;
use super::options::LoadOptions;
use super::program::Program;
use super::python::{ProgramSigns, PythonFunction};
use super::workspace::Workspace;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PythonFile {
    pub file: PathBuf,
    /// Without one, the file is run as a program or searched for its player.
    pub function: Option<String>,
}

impl PythonFile {
    pub(super) async fn load(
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
        let function = PythonFunction {
            file: file.clone(),
            function,
            adapter,
            variant: options.variant,
            is_one_of_several: options.is_one_of_several,
            workspace: workspace.clone(),
            choice: None,
        };
        if signs == ProgramSigns::None {
            return function.load(name, seed).await;
        }

        let as_program =
            match Program::Python(file.clone()).load(name.clone(), workspace, options).await {
                Err(LoadError::Player(error)) => error,
                loaded => return loaded,
            };
        let error = match signs {
            ProgramSigns::None | ProgramSigns::All => as_program,
            ProgramSigns::NoFunctions => PlayerError::NoFunctions {
                file: file_name(&file),
                as_program: Box::new(as_program),
            },
            ProgramSigns::Some => match function.load(name, seed).await {
                Err(LoadError::Player(as_function)) => {
                    PlayerError::as_both(&as_program, &as_function)
                }
                loaded => return loaded,
            },
        };
        Err(error.into())
    }
}
