//! Who takes part: the players in a folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Context;
use walkdir::WalkDir;

use crate::class::clutter::why_no_player;
use crate::player::{NamedSpec, Spec};

pub struct Roster {
    pub players: Vec<NamedSpec>,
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
        let mut walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            let entry = entry.with_context(|| format!("cannot read {}", folder.display()))?;
            let is_folder = entry.file_type().is_dir();
            let path = entry.into_path();
            if let Some(why) = why_skip(&path) {
                self.skipped.push((path, why));
                if is_folder {
                    walk.skip_current_dir();
                }
            } else if !is_folder {
                self.add_file(path, is_report);
            }
        }
        Ok(())
    }

    fn add_file(&mut self, path: PathBuf, is_report: fn(&Path) -> bool) {
        let is_named = path.canonicalize().is_ok_and(|file| self.named.contains(&file));
        if is_report(&path) {
            self.skipped.push((path, "written by an earlier --out"));
        } else if !is_named {
            self.players.push(Spec::from_file(&path).into());
        }
    }
}

fn why_skip(path: &Path) -> Option<&'static str> {
    if let Some(why) = why_no_player(&path.file_name()?.to_string_lossy()) {
        Some(why)
    } else if path.is_dir() && path.is_symlink() {
        // It could lead round in a circle.
        Some("a link to a folder")
    } else if !path.is_dir() && !path.is_file() {
        Some("not an ordinary file")
    } else {
        None
    }
}
