//! Which files go into the private copy of a PLAYER that was named on the command line.

use std::collections::HashSet;
use std::fs::File;
use std::path::{Component, Path, PathBuf};

use super::error::LoadError;
use super::private_copy::PrivateCopy;
use super::python::imported_neighbours;
use crate::system::shell;

/// Copies `file`, with the Python modules beside it that it imports. What else lies there may be
/// classmates' work, and so are all the `players`.
pub(super) fn copy_file(file: &Path, players: &HashSet<PathBuf>) -> Result<PrivateCopy, LoadError> {
    let is_a_player = |path: &Path| path.canonicalize().is_ok_and(|path| players.contains(&path));
    let helpers = imported_neighbours(file).into_iter().filter(|helper| !is_a_player(helper));
    let mut copy = PrivateCopy::new()?;
    for path in [file.to_owned()].into_iter().chain(helpers) {
        add(&mut copy, Path::new(path.file_name().unwrap_or_default()), &path)?;
    }
    Ok(copy)
}

/// Copies the files below the working folder that a command line names, as `bot.jar`.
pub(super) fn copy_named_in(command_line: &str) -> Result<PrivateCopy, LoadError> {
    let mut copy = PrivateCopy::new()?;
    for word in shell::split(command_line).unwrap_or_default() {
        let path = Path::new(word.trim_start_matches("./"));
        let is_below = path.components().all(|part| matches!(part, Component::Normal(_)));
        if is_below && path.is_file() {
            for path in [path.to_owned()].into_iter().chain(imported_neighbours(path)) {
                if !copy.files().contains(&path) {
                    add(&mut copy, &path, &path)?;
                }
            }
        }
    }
    Ok(copy)
}

fn add(copy: &mut PrivateCopy, name: &Path, source: &Path) -> Result<(), LoadError> {
    let unreadable = |cause| LoadError::unreadable(name, cause);
    let file = File::open(source).map_err(unreadable)?;
    copy.add(name, file.metadata().map_err(unreadable)?.len(), file)
}
