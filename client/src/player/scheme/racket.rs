//! Starting Racket, and getting the embedded loader into it.

use std::io;
use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::process::Command;
use tokio::sync::OnceCell;

use crate::player::error::ComputerError;
use crate::player::interpreter::Interpreter;
use crate::player::process::{Child, Pipes, ProcessGroup, after_printing};
use crate::player::workspace::Workspace;
use crate::stopwatch::timeout;
use crate::system::StdoutKind;

const COMPILE_TIME: Duration = Duration::from_mins(1);

/// The sandbox checks its 256 MB only when it collects garbage, so the system gets a say too.
const ADDRESS_SPACE: u64 = 3 << 30;

macro_rules! modules {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("loader/", $name)))),*] };
}

const MODULES: &[(&str, &str)] = &modules![
    "ask.rkt",
    "build-module.rkt",
    "dependencies.rkt",
    "find-player.rkt",
    "form.rkt",
    "guards.rkt",
    "handout.rkt",
    "language.rkt",
    "leniency.rkt",
    "lists.rkt",
    "load.rkt",
    "main.rkt",
    "note.rkt",
    "optional.rkt",
    "player.rkt",
    "prepare.rkt",
    "problem.rkt",
    "progress.rkt",
    "protocol.rkt",
    "read.rkt",
    "readers.rkt",
    "redefinitions.rkt",
    "requires.rkt",
    "result.rkt",
    "run.rkt",
    "runtime.rkt",
    "sandbox.rkt",
    "set-up.rkt",
    "shape.rkt",
    "submission.rkt",
    "syntax.rkt",
    "text.rkt",
    "variant.rkt",
    "wxme.rkt"
];

/// Starts Racket, which then expects the [`compiled_loader`] on its input.
pub async fn start_loader(workspace: &Workspace) -> Result<Child, ComputerError> {
    let command = booting(workspace.interpreter(Interpreter::Racket).await?, "(run-bundle)");
    let child = workspace.spawn(command).map_err(cannot_run)?;
    child.limit_memory(ADDRESS_SPACE);
    Ok(child)
}

/// Compiling takes longer than grading most files, so it is done once for all of them.
pub async fn compiled_loader() -> Result<&'static [u8], ComputerError> {
    static COMPILED: OnceCell<Vec<u8>> = OnceCell::const_new();
    let compile_in_time = async || {
        let compiled = timeout(COMPILE_TIME, compile()).await;
        compiled.ok_or(ComputerError::RacketTooSlow(COMPILE_TIME))?
    };
    Ok(COMPILED.get_or_try_init(compile_in_time).await?)
}

async fn compile() -> Result<Vec<u8>, ComputerError> {
    let command = booting(Interpreter::Racket.command().await?, "(compile-bundle)");
    let (mut group, Pipes { mut stdin, mut stdout, mut stderr }) =
        ProcessGroup::spawn(command, StdoutKind::Pipe).map_err(cannot_run)?;
    // If Racket has ended, its status tells why.
    stdin.write_all(bundle().as_bytes()).await.ok();
    drop(stdin);

    let mut compiled = Vec::new();
    let mut errors = Vec::new();
    tokio::try_join!(stdout.read_to_end(&mut compiled), stderr.read_to_end(&mut errors))?;
    if group.leader_exit().await?.success() && !compiled.is_empty() {
        return Ok(compiled);
    }
    let errors = String::from_utf8_lossy(&errors);
    let first_error = errors.lines().next().unwrap_or_default();
    Err(ComputerError::RacketUnfit { printed: after_printing(first_error) })
}

fn cannot_run(cause: io::Error) -> ComputerError {
    Interpreter::Racket.cannot_run(cause)
}

/// The loader's modules, as `boot.rkt` reads them.
fn bundle() -> String {
    let modules =
        MODULES.iter().map(|(name, source)| format!("{name}\n{}\n{source}", source.len()));
    format!("{}\n{}", MODULES.len(), modules.collect::<Vec<_>>().concat())
}

fn booting(mut command: Command, call: &str) -> Command {
    command.args(["-U", "-l", "racket/base", "-e", include_str!("loader/boot.rkt")]);
    command.args(["-e", "(require 'boot)", "-e", call]);
    // The teacher's own packages and preferences change no grade.
    command.env("PLTUSERHOME", "/nonexistent").env_remove("DISPLAY");
    command
}
