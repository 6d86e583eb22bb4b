//! Finding Racket, and getting the embedded loader into it.

use std::env;
use std::fmt::Write;
use std::io;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use tokio::io::AsyncWriteExt;
use tokio::process::Command;
use tokio::sync::OnceCell;
use tokio::time::timeout;

use crate::player::process::{Child, Group, last_words};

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
    "shape.rkt",
    "submission.rkt",
    "syntax.rkt",
    "text.rkt",
    "wxme.rkt"
];

/// Starts Racket, which then expects the [`compiled_loader`] on its input.
pub fn start_loader() -> anyhow::Result<Child> {
    let child = Child::spawn(&mut racket("(run-bundle)")).map_err(|error| missing(&error))?;
    child.limit_memory(ADDRESS_SPACE);
    Ok(child)
}

/// Compiling takes longer than grading most files, so it is done once for all of them.
pub async fn compiled_loader() -> anyhow::Result<&'static [u8]> {
    static COMPILED: OnceCell<Vec<u8>> = OnceCell::const_new();
    let compile =
        async || timeout(COMPILE_TIME, compile()).await.context("Racket did not start")?;
    Ok(COMPILED.get_or_try_init(compile).await?)
}

async fn compile() -> anyhow::Result<Vec<u8>> {
    let mut bundle = format!("{}\n", MODULES.len());
    for (name, source) in MODULES {
        write!(bundle, "{name}\n{}\n{source}", source.len())?;
    }
    let (mut process, _group) =
        Group::spawn(&mut racket("(compile-bundle)")).map_err(|error| missing(&error))?;
    if let Some(mut stdin) = process.stdin.take() {
        // If Racket has ended, its status tells why.
        stdin.write_all(bundle.as_bytes()).await.ok();
    }
    let output = process.wait_with_output().await?;
    ensure!(
        output.status.success() && !output.stdout.is_empty(),
        "Racket could not compile the loader{}; set TTT_RACKET to a full Racket 8 or later",
        last_words(String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or_default())
    );
    Ok(output.stdout)
}

fn racket(call: &str) -> Command {
    let program = env::var_os("TTT_RACKET").filter(|program| !program.is_empty());
    let mut command = Command::new(program.unwrap_or_else(|| "racket".into()));
    command.args(["-U", "-l", "racket/base", "-e", include_str!("loader/boot.rkt")]);
    command.args(["-e", "(require 'boot)", "-e", call]);
    // The teacher's own packages and preferences change no grade.
    command.env("PLTUSERHOME", "/nonexistent").env_remove("DISPLAY");
    command
}

fn missing(error: &io::Error) -> anyhow::Error {
    anyhow!(
        "Scheme needs Racket: `sudo apt install racket`, or see racket-lang.org. \
         It is looked for in TTT_RACKET, else on PATH: {error}"
    )
}
