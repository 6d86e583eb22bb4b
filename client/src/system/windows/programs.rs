//! Where the programs are that run players, and what else can be run.

use std::env;
use std::path::PathBuf;

use crate::system::ProgramFormat;

/// `python` goes first, since it is that of an environment which the user has activated. But it
/// may be a stub that points to the Store, and Python's own installer puts only `py` on PATH.
pub const PYTHON_NAMES: &[&str] = &["python", "py", "python3"];

pub const RACKET_IN_ITS_FOLDER: &str = "Racket.exe";

pub const HOW_TO_GET_RACKET: &str = "install it from racket-lang.org";

pub const WHY_NOT_RUNNABLE: &str = "is it whole, and has no virus scanner blocked it?";

pub fn can_run(format: ProgramFormat) -> bool {
    format == ProgramFormat::Windows
}

pub fn application_folders() -> Vec<PathBuf> {
    let variables = ["ProgramFiles", "ProgramFiles(x86)"];
    variables.into_iter().filter_map(env::var_os).map(PathBuf::from).collect()
}
