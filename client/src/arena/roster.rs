//! Who takes part: the players in a folder.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::player::Spec;

pub struct Roster {
    pub players: Vec<Spec>,
    /// What was passed over in folders, and why.
    pub skipped: Vec<(PathBuf, &'static str)>,
    named: HashSet<PathBuf>,
}

impl Roster {
    /// The `named` files are players already, so a folder does not bring them in again.
    pub fn apart_from<'a>(named: impl Iterator<Item = &'a Path>) -> Self {
        let named = named.filter_map(|file| file.canonicalize().ok()).collect();
        Self { players: Vec::new(), skipped: Vec::new(), named }
    }

    /// Adds the files of `folder` and its subfolders, in order of path, less those that `is_report`.
    pub fn add_folder(
        &mut self,
        folder: &Path,
        is_report: fn(&Path) -> bool,
    ) -> anyhow::Result<()> {
        let paths =
            fs::read_dir(folder).and_then(|entries| entries.map(|e| Ok(e?.path())).collect());
        let mut paths: Vec<_> =
            paths.with_context(|| format!("cannot read {}", folder.display()))?;
        paths.sort();
        for path in paths {
            if let Some(why) = why_skip(&path) {
                self.skipped.push((path, why));
            } else if path.is_dir() {
                self.add_folder(&path, is_report)?;
            } else if is_report(&path) {
                self.skipped.push((path, "written by an earlier --out"));
            } else if !path.canonicalize().is_ok_and(|file| self.named.contains(&file)) {
                self.players.push(Spec::from_file(&path));
            }
        }
        Ok(())
    }
}

fn why_skip(path: &Path) -> Option<&'static str> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    Some(match (name.as_str(), extension) {
        _ if name.starts_with('.') => "hidden",
        _ if name.ends_with(['~', '#']) => "a backup",
        (_, "bak" | "orig" | "swp") => "a backup",
        (_, "json" | "csv" | "yml" | "yaml" | "md") => "not code",
        (
            "compiled" | "__pycache__" | "__macosx" | "node_modules" | "thumbs.db" | "desktop.ini",
            _,
        ) => "made by a tool",
        // It could lead round in a circle.
        _ if path.is_dir() && path.is_symlink() => "a link to a folder",
        _ if !path.is_dir() && !path.is_file() => "not an ordinary file",
        _ => return None,
    })
}
