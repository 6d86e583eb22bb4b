//! Starts Python, and gets the embedded host into it.

use std::path::Path;

use tokio::process::Command;

use super::request::Request;
use crate::player::error::{ComputerError, LoadError};
use crate::player::interpreter::Interpreter;
use crate::player::process::Child;
use crate::player::text;
use crate::player::warm_up::WARM_UP_TIME;
use crate::player::workspace::Workspace;

/// Each module as a line with its name, and then its source. Each may import those before it.
macro_rules! modules {
    ($($name:literal),*) => {
        &[$(concat!($name, "\n", include_str!(concat!("ttt_host/", $name, ".py")))),*]
    };
}

const BOOT: &str = include_str!("boot.py");

const SHARED_MODULES: &[&str] = modules!["imports", "semaphores", "submission", "errors"];
const PROGRAM_MODULES: &[&str] = modules!["program"];
const FUNCTION_MODULES: &[&str] = modules![
    "values",
    "refusal",
    "names",
    "outline",
    "forms",
    "candidates",
    "cells",
    "system",
    "pipes",
    "isolation",
    "interrupts",
    "left_out",
    "statements",
    "top_level",
    "needs",
    "trial",
    "fitting",
    "rivals",
    "choice",
    "ultimate",
    "adapter",
    "player",
    "function"
];

pub(in crate::player) async fn start_program(
    workspace: &Workspace,
    file: &Path,
) -> Result<Child, LoadError> {
    let text = text::read_string(file).await?;
    let mut command = python(workspace).await?;
    // Unbuffered, so that it need not flush.
    command.arg("-u");
    let request = serde_json::Value::from(text).to_string();
    Ok(start(workspace, command, PROGRAM_MODULES, file, &request).await?)
}

pub(super) async fn start_function(
    workspace: &Workspace,
    file: &Path,
    request: &Request<'_>,
) -> Result<Child, ComputerError> {
    let mut command = python(workspace).await?;
    // Otherwise the order of a set would differ from run to run, whatever the seed.
    command.env("PYTHONHASHSEED", "0");
    // No window opens on the teacher's screen.
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("MPLBACKEND", "Agg");
    command.env("SDL_VIDEODRIVER", "dummy").env("SDL_AUDIODRIVER", "dummy");
    let request = serde_json::to_string(request).expect("a request is plain data");
    start(workspace, command, FUNCTION_MODULES, file, &request).await
}

/// The last of the `modules` is run.
async fn start(
    workspace: &Workspace,
    mut command: Command,
    modules: &[&str],
    file: &Path,
    request: &str,
) -> Result<Child, ComputerError> {
    let bundle = [&[request, BOOT], SHARED_MODULES, modules].concat().join("\0");
    command.args(["-c", BOOT, &bundle.len().to_string()]).arg(file);
    let mut child =
        workspace.spawn(command).map_err(|cause| Interpreter::Python.cannot_run(cause))?;
    child.send(bundle.as_bytes(), WARM_UP_TIME).await;
    Ok(child)
}

/// The teacher's own settings and locale change no grade.
async fn python(workspace: &Workspace) -> Result<Command, ComputerError> {
    let mut command = workspace.interpreter(Interpreter::Python).await?;
    command.arg("-B").env("PYTHONUTF8", "1").env("PYTHONIOENCODING", "utf-8");
    // From 3.13 on, Python imports modules before `boot.py` can put the working folder aside.
    command.env("PYTHONSAFEPATH", "1");
    for setting in ["PYTHONOPTIMIZE", "PYTHONWARNINGS", "PYTHONINSPECT", "PYTHONUNBUFFERED"] {
        command.env_remove(setting);
    }
    Ok(command)
}
