//! The `--out` folder. It never touches a submission, and moves an earlier run's reports aside.

use std::collections::HashSet;
use std::fs::{self, File, Permissions};
use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Context;
use ttt_protocol::internal::is_unsafe;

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
    earlier: Option<PathBuf>,
}

impl Folder {
    /// Call this before the work, so that a folder which cannot be written costs none.
    pub fn create(path: &Path, players: &[Spec]) -> anyhow::Result<Self> {
        fs::create_dir_all(path)
            .and_then(|()| tempfile::tempfile_in(path))
            .with_context(|| format!("cannot write in {}; choose another --out", path.display()))?;
        let submissions =
            players.iter().filter_map(|spec| spec.file()?.canonicalize().ok()).collect();
        Ok(Self { path: path.to_owned(), submissions, written: HashSet::new(), earlier: None })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where the reports went that this run has replaced, if it has.
    pub fn earlier(&self) -> Option<&Path> {
        self.earlier.as_deref()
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
        self.replace(&name, &format!("{text}\n"))
            .with_context(|| format!("cannot write {}", self.path.join(&name).display()))?;
        Ok((number > 0).then_some(name))
    }

    fn is_free(&self, name: &str) -> bool {
        let path = self.path.join(name);
        let submitted = path.canonicalize().is_ok_and(|path| self.submissions.contains(&path));
        path.symlink_metadata().is_err() || (is_report(&path) && !submitted)
    }

    /// By renaming, so that a file is whole or not there, and no link is followed.
    fn replace(&mut self, name: &str, text: &str) -> anyhow::Result<()> {
        let as_usual = Permissions::from_mode(0o666);
        let mut file = tempfile::Builder::new().permissions(as_usual).tempfile_in(&self.path)?;
        file.write_all(text.as_bytes())?;
        // The old one may hold a teacher's remarks, or grades that this run did not get to.
        let target = self.path.join(name);
        if fs::read(&target).is_ok_and(|old| old != text.as_bytes()) {
            fs::rename(&target, self.make_earlier()?.join(name))?;
        }
        file.persist(target)?;
        Ok(())
    }

    fn make_earlier(&mut self) -> anyhow::Result<&Path> {
        let folder = if let Some(made) = self.earlier.take() {
            made
        } else {
            let now = humantime::format_rfc3339_seconds(SystemTime::now());
            let prefix = format!("earlier-{now}-").replace(':', "");
            tempfile::Builder::new().prefix(&prefix).tempdir_in(&self.path)?.keep()
        };
        Ok(self.earlier.insert(folder))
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

    #[test]
    fn a_report_that_differs_is_kept() {
        let home = tempfile::tempdir().unwrap();
        let write = |remark: &str| {
            let mut folder = Folder::create(home.path(), &[]).unwrap();
            folder.write("ada", "txt", &format!("{}{remark}", feedback::OPENING)).unwrap();
            folder.earlier().map(|earlier| earlier.join("ada.txt"))
        };
        assert_eq!([write("one"), write("one")], [None, None]);
        for (kept, remark) in [(write("two"), "one\n"), (write("three"), "two\n")] {
            assert!(fs::read_to_string(kept.unwrap()).unwrap().ends_with(remark));
        }
    }
}
