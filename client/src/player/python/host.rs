//! Starts Python, and gets the embedded host into it.

use std::path::Path;

use tokio::process::Command;
use tokio::sync::OnceCell;

use crate::player::error::ComputerError;
use crate::player::interpreter;
use crate::player::process::Child;
use crate::player::warm_up::WARM_UP_TIME;

/// A module's name and its source.
type Module = (&'static str, &'static str);

const IMPORTS: Module = ("imports", include_str!("ttt_host/imports.py"));
const SUBMISSION: Module = ("submission", include_str!("ttt_host/submission.py"));
const ERRORS: Module = ("errors", include_str!("ttt_host/errors.py"));
const VALUES: Module = ("values", include_str!("ttt_host/values.py"));
const FUNCTION: Module = ("function", include_str!("ttt_host/function.py"));
const PROGRAM: Module = ("program", include_str!("ttt_host/program.py"));

pub(in crate::player) async fn start_program(file: &Path) -> Result<Child, ComputerError> {
    let mut command = python();
    // Unbuffered, so that it need not flush.
    command.arg("-u");
    start(command, &[IMPORTS, SUBMISSION, ERRORS, PROGRAM], file, &[]).await
}

pub(super) async fn start_function(
    file: &Path,
    function: &str,
    seed: u64,
) -> Result<Child, ComputerError> {
    let mut command = python();
    // Otherwise the order of a set would differ from run to run, whatever the seed.
    command.env("PYTHONHASHSEED", "0");
    let modules = [IMPORTS, SUBMISSION, ERRORS, VALUES, FUNCTION];
    start(command, &modules, file, &[function, &seed.to_string()]).await
}

/// Fails if Python is missing or broken.
pub(in crate::player) async fn check_interpreter() -> Result<(), ComputerError> {
    static RUNS: OnceCell<()> = OnceCell::const_new();
    let mut command = python();
    let needs = "import sys; assert sys.version_info >= (3, 7), 'ttt needs Python 3.7 or later'";
    command.args(["-c", needs]);
    RUNS.get_or_try_init(|| interpreter::try_out(command)).await.copied()
}

/// Each of the `modules` may import those before it, and the last one is run.
async fn start(
    mut command: Command,
    modules: &[Module],
    file: &Path,
    arguments: &[&str],
) -> Result<Child, ComputerError> {
    let parts: Vec<_> = modules.iter().map(|(name, source)| format!("{name}\n{source}")).collect();
    let bundle = parts.join("\0");
    command.args(["-c", include_str!("boot.py"), &bundle.len().to_string()]);
    command.arg(file).args(arguments);
    let mut child = interpreter::spawn(command)?;
    child.send(bundle.as_bytes(), WARM_UP_TIME).await;
    Ok(child)
}

/// The teacher's own settings and locale change no grade.
fn python() -> Command {
    let mut command = Command::new("python3");
    command.arg("-B").env("PYTHONUTF8", "1").env("PYTHONIOENCODING", "utf-8");
    // From 3.13 on, Python imports modules before `boot.py` can put the working folder aside.
    command.env("PYTHONSAFEPATH", "1");
    for setting in ["PYTHONOPTIMIZE", "PYTHONWARNINGS", "PYTHONINSPECT", "PYTHONUNBUFFERED"] {
        command.env_remove(setting);
    }
    command
}
