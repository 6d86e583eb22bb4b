//! The secret that claims a user's names. There is one for each server, so that no server learns
//! how to pass for the user on another.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use etcetera::BaseStrategy;
use rand::distr::{Alphanumeric, SampleString};
use tempfile::NamedTempFile;
use ttt_protocol::internal::TOKEN_LENGTH;

use super::address::Address;
use crate::system::files;

/// Checks a token that the user gave or kept.
pub fn checked(text: &str) -> anyhow::Result<String> {
    ensure!(TOKEN_LENGTH.contains(&text.chars().count()), "a token has 16 to 128 characters");
    Ok(text.to_owned())
}

/// The token for `server`, made and kept if there is none yet.
pub fn kept_for(server: &Address) -> anyhow::Result<String> {
    let path = folder()?.join(files::usable_name(&server.file_name()));
    let read = || -> anyhow::Result<String> {
        if !path.exists() {
            create(&path)?;
        }
        checked(fs::read_to_string(&path)?.trim())
    };
    read().with_context(|| format!("cannot keep a token in {}", path.display()))
}

fn folder() -> anyhow::Result<PathBuf> {
    Ok(etcetera::choose_base_strategy()?.data_dir().join("ttt").join("tokens"))
}

/// The file appears whole or not at all, and of two clients that start together the first wins.
fn create(path: &Path) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    files::create_private_folder(folder)?;
    let mut draft = NamedTempFile::new_in(folder)?;
    writeln!(draft, "{}", Alphanumeric.sample_string(&mut rand::rng(), 43))?;
    draft.as_file().sync_all()?;
    match draft.persist_noclobber(path) {
        Err(lost) if lost.error.kind() != io::ErrorKind::AlreadyExists => Err(lost.error),
        _ => Ok(()),
    }
}
