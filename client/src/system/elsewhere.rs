//! A system on which ttt confines nothing.

use std::io;
use std::path::{Path, PathBuf};

use super::limits::Excess;

pub struct Monitor;

impl Monitor {
    pub fn watch(_group: u32, _folder: &Path) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn excess(&self) -> Option<Excess> {
        None
    }
}

pub(super) fn missing_protections() -> Vec<&'static str> {
    vec!["reach your files, the network and other processes (ttt confines only on Linux)"]
}

pub(super) fn confine_self(_readable: &[PathBuf], _folder: &Path) -> anyhow::Result<()> {
    Ok(())
}
