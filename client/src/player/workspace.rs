//! Where a player's processes run: in the user's working folder, or in a private copy of its files.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tokio::process::Command;
use tokio::sync::OnceCell;

use super::error::ComputerError;
use super::interpreter::{Installation, Interpreter};
use super::private_copy::PrivateCopy;
use super::process::Child;
use crate::system::StdoutKind;
use crate::system::confine::Confinement;

/// The default is the user's working folder, with all the user's rights.
#[derive(Clone, Default)]
pub struct Workspace(Option<Arc<Private>>);

struct Private {
    copy: Arc<PrivateCopy>,
    working_folder: PathBuf,
    confinement: Option<Arc<Confinement>>,
}

impl Workspace {
    /// `working_folder` lies in the `copy`, which lasts as long as the player does.
    pub fn private(
        copy: PrivateCopy,
        working_folder: PathBuf,
        confinement: Option<Arc<Confinement>>,
    ) -> Self {
        Self(Some(Arc::new(Private { copy: Arc::new(copy), working_folder, confinement })))
    }

    /// A private copy of nothing, if there is a `confinement` to try something under.
    pub(super) fn empty(confinement: Option<Arc<Confinement>>) -> Result<Self, ComputerError> {
        if confinement.is_none() {
            return Ok(Self::default());
        }
        let copy = PrivateCopy::new()?;
        let working_folder = copy.path().to_owned();
        Ok(Self::private(copy, working_folder, confinement))
    }

    /// A command that starts `interpreter` here. It fails if that does not run on this computer.
    pub(super) async fn interpreter(
        &self,
        interpreter: Interpreter,
    ) -> Result<Command, ComputerError> {
        static RUNS_CONFINED: [OnceCell<Installation>; 3] = [const { OnceCell::const_new() }; 3];
        let Some(private) = &self.0 else { return interpreter.command().await };
        let installation = interpreter.installation().await?;
        let program = installation.program.as_os_str();
        if private.confinement.is_some() {
            // It is tried in an empty folder, so that no player's file can spoil the trial.
            let try_out = async || {
                let empty = Self::empty(private.confinement.clone())?;
                let command = empty.command(program, &[installation]);
                let located = interpreter.locate(command, interpreter.name().as_ref()).await;
                located.map_err(|cause| ComputerError::NotWhenConfined(Box::new(cause)))
            };
            RUNS_CONFINED[interpreter as usize].get_or_try_init(try_out).await?;
        }
        Ok(self.command(program, &[installation]))
    }

    /// A command that starts any other `program` here. It may be a script, and start an interpreter.
    pub(super) async fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut installations = Vec::new();
        if self.is_confined() {
            for interpreter in [Interpreter::Python, Interpreter::Node] {
                // If it needs one that is missing, its own error will say so.
                installations.extend(interpreter.installation().await.ok());
            }
        }
        self.command(program.as_ref(), &installations)
    }

    pub(super) fn spawn(&self, command: Command) -> io::Result<Child> {
        self.spawn_printing_to(StdoutKind::Pipe, command)
    }

    pub(super) fn spawn_printing_to(
        &self,
        stdout: StdoutKind,
        command: Command,
    ) -> io::Result<Child> {
        let mut child = Child::spawn(command, stdout)?;
        if let Some(private) = &self.0 {
            child.keep(private.copy.clone());
            if self.is_confined() {
                child.monitor(private.copy.path())?;
            }
        }
        Ok(child)
    }

    fn is_confined(&self) -> bool {
        self.0.as_ref().is_some_and(|private| private.confinement.is_some())
    }

    fn command(&self, program: &OsStr, installations: &[&Installation]) -> Command {
        let Some(private) = &self.0 else { return Command::new(program) };
        let folder = private.copy.path();
        let mut command = match &private.confinement {
            Some(confinement) => confined(confinement, program, folder, installations),
            None => Command::new(program),
        };
        // The player may have removed it, and the failure to start must then not seem the computer's.
        let is_there = private.working_folder.join(".").exists();
        let working_folder = if is_there { &private.working_folder } else { folder };
        command.current_dir(working_folder).env("TTT_PRIVATE_COPY", folder);
        command
    }
}

fn confined(
    confinement: &Confinement,
    program: &OsStr,
    folder: &Path,
    installations: &[&Installation],
) -> Command {
    let readable: Vec<PathBuf> = installations.iter().flat_map(|it| it.folders.clone()).collect();
    let programs: Vec<&Path> = installations.iter().filter_map(|it| it.program.parent()).collect();
    let mut command = Command::from(confinement.command(program, folder, &readable, &programs));
    for installation in installations {
        command.envs(&installation.environment);
    }
    // NumPy would set memory aside for each core, which on a large computer is all that it may have.
    command.env("OPENBLAS_NUM_THREADS", "1").env("OMP_NUM_THREADS", "1");
    command
}
