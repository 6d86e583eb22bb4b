//! `confine`, which is hidden: the client runs it to start a confined player.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::system::confine::run_confined;

#[derive(clap::Args)]
pub struct Confine {
    /// The one folder that it may change
    #[arg(long)]
    folder: PathBuf,
    /// A file or a folder that it may read
    #[arg(long)]
    read: Vec<PathBuf>,
    program: OsString,
    arguments: Vec<OsString>,
}

impl Confine {
    pub fn run(self) -> anyhow::Result<()> {
        match run_confined(&self.folder, &self.read, &self.program, &self.arguments)? {}
    }
}
