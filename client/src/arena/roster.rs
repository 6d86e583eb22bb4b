//! Who takes part: the players in a folder, and a name of its own for each.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::player::Spec;

#[derive(Default)]
pub struct Roster {
    pub players: Vec<Spec>,
    /// What was passed over in folders, and why.
    pub skipped: Vec<(PathBuf, &'static str)>,
}

impl Roster {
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
            } else {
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

/// A player that had to take another name.
#[derive(Debug, PartialEq, Eq)]
pub struct Clash {
    pub file: String,
    pub wanted: String,
    pub given: String,
}

/// Adds `-2`, `-3` and so on to names that are taken, in order of path.
pub fn make_unique<'a>(players: impl Iterator<Item = (&'a Spec, &'a mut String)>) -> Vec<Clash> {
    let mut players: Vec<_> = players.collect();
    players.sort_by_key(|(spec, _)| spec.file());
    // Whoever is really called `ada-2` stays so.
    let mut taken: HashSet<String> = players.iter().map(|(_, name)| (*name).clone()).collect();
    let mut seen = HashSet::new();
    let mut clashes = Vec::new();
    for (spec, name) in players.into_iter().filter(|(_, name)| !seen.insert((*name).clone())) {
        let mut number = 2;
        while !taken.insert(format!("{name}-{number}")) {
            number += 1;
        }
        let wanted = std::mem::replace(name, format!("{name}-{number}"));
        clashes.push(Clash { file: spec.to_string(), wanted, given: name.clone() });
    }
    clashes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clashes_are_numbered_in_order_of_path_around_real_names() {
        let specs =
            ["c/a.py", "b/a.py", "d/a-2.py", "a.py"].map(|path| Spec::from_file(path.as_ref()));
        let mut names = specs.each_ref().map(Spec::name);
        assert_eq!(make_unique(specs.iter().zip(&mut names)).len(), 2);
        assert_eq!(names, ["a-4", "a-3", "a-2", "a"]);
    }
}
