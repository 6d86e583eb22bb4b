//! The `--out` folder. It replaces only what an earlier run wrote, so never a submission.

use std::collections::HashSet;
use std::fs::{self, File, Permissions};
use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::Context;
use ttt_protocol::quote::is_unsafe;

use super::{feedback, grades, page, playoff};
use crate::player::Spec;

/// How each kind of report begins.
const OPENINGS: [&str; 6] = [
    feedback::OPENING,
    grades::CSV_HEADER,
    page::OPENING,
    playoff::STANDINGS_HEADER,
    playoff::GAMES_HEADER,
    playoff::JSON_OPENING,
];

/// Leaves room for a suffix within the usual 255 bytes.
const LONGEST_STEM: usize = 200;

pub struct Folder {
    path: PathBuf,
    submissions: HashSet<PathBuf>,
    /// In lower case, since some file systems make no difference.
    written: HashSet<String>,
}

impl Folder {
    /// Call this before the work, so that a folder which cannot be written costs none.
    pub fn create(path: &Path, players: &[Spec]) -> anyhow::Result<Self> {
        fs::create_dir_all(path)
            .and_then(|()| tempfile::tempfile_in(path))
            .with_context(|| format!("cannot write in {}; choose another --out", path.display()))?;
        let submissions =
            players.iter().filter_map(|spec| spec.file()?.canonicalize().ok()).collect();
        Ok(Self { path: path.to_owned(), submissions, written: HashSet::new() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes `STEM.EXTENSION`. If that is somebody's file, it returns the name that it took instead.
    pub fn write(
        &mut self,
        stem: &str,
        extension: &str,
        text: &str,
    ) -> anyhow::Result<Option<String>> {
        let stem = harmless(stem);
        let (mut name, mut number) = (format!("{stem}.{extension}"), 0);
        while !(self.is_free(&name) && self.written.insert(name.to_lowercase())) {
            number += 1;
            name = format!("{stem}.{number}.{extension}");
        }
        let target = self.path.join(&name);
        self.replace(&target, text)
            .with_context(|| format!("cannot write {}", target.display()))?;
        Ok((number > 0).then_some(name))
    }

    fn is_free(&self, name: &str) -> bool {
        let path = self.path.join(name);
        let submitted = path.canonicalize().is_ok_and(|path| self.submissions.contains(&path));
        path.symlink_metadata().is_err() || (is_report(&path) && !submitted)
    }

    /// By renaming, so that a file is whole or not there, and no link is followed.
    fn replace(&self, target: &Path, text: &str) -> anyhow::Result<()> {
        let as_usual = Permissions::from_mode(0o666);
        let mut file = tempfile::Builder::new().permissions(as_usual).tempfile_in(&self.path)?;
        writeln!(file, "{text}")?;
        file.persist(target)?;
        Ok(())
    }
}

/// Whether `path` is a file that `--out` wrote.
pub fn is_report(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).is_ok()
        && OPENINGS.iter().any(|opening| start.starts_with(opening.as_bytes()))
}

/// A stranger's name as a plain file name: no path, no option, not hidden, and fit for Windows.
fn harmless(name: &str) -> String {
    let name = &name[..name.floor_char_boundary(LONGEST_STEM)];
    let plain = |(at, c): (usize, char)| {
        let special = is_unsafe(c) || r#"/\:*?"<>|"#.contains(c) || (at == 0 && ".-".contains(c));
        if special { '_' } else { c }
    };
    name.char_indices().map(plain).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_a_file_name() {
        assert_eq!(harmless("../a\\b\n"), "_._a_b_");
        assert_eq!(harmless("-rf Pál"), "_rf Pál");
        assert_eq!(harmless(&"é".repeat(500)).len(), LONGEST_STEM);
    }

    #[test]
    fn only_earlier_reports_are_replaced() {
        let home = tempfile::tempdir().unwrap();
        let (work, report) = (home.path().join("ada.txt"), feedback::OPENING);
        fs::write(&work, "(define …)").unwrap();
        for _ in 0..2 {
            let mut folder = Folder::create(home.path(), &[]).unwrap();
            assert_eq!(folder.write("ada", "txt", report).unwrap().unwrap(), "ada.1.txt");
            assert_eq!(folder.write("bob", "txt", report).unwrap(), None);
            assert_eq!(folder.write("Bob", "txt", report).unwrap().unwrap(), "Bob.1.txt");
        }
        assert_eq!(fs::read_to_string(work).unwrap(), "(define …)");
    }
}
