//! Where the programs are that run players, and what else can be run.

use std::path::PathBuf;

use crate::system::ProgramFormat;

/// What Python 3 may be called, in the order in which that is tried.
pub const PYTHON_NAMES: &[&str] = &["python3"];

/// Racket's program, within the folder that its installer makes.
pub const RACKET_IN_ITS_FOLDER: &str = "bin/racket";

pub const HOW_TO_GET_RACKET: &str = if cfg!(target_os = "macos") {
    "install it from racket-lang.org"
} else {
    "`sudo apt install racket`, or see racket-lang.org"
};

/// What to ask of a file that does not run.
pub const WHY_NOT_RUNNABLE: &str = "is it executable (chmod +x), and its #! line right?";

pub fn can_run(format: ProgramFormat) -> bool {
    let native =
        if cfg!(target_os = "macos") { ProgramFormat::MacOs } else { ProgramFormat::Linux };
    format == native || format == ProgramFormat::UnixScript
}

/// Where an installer makes a folder for its program, without putting that on PATH.
pub fn application_folders() -> Vec<PathBuf> {
    if cfg!(target_os = "macos") { vec!["/Applications".into()] } else { Vec::new() }
}
