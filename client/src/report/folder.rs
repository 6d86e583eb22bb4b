//! The `--out` folder. It never touches a submission, and moves an earlier run's reports aside.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Context;
use sanitize_filename::{Options, sanitize_with_options};
use tempfile::NamedTempFile;
use ttt_protocol::internal::is_unsafe;

use super::report_list::{EARLIER_PREFIX, LIST_FILE, ReportList};
use crate::arena::Entry;
use crate::system::files;

/// Leaves room for a suffix within the usual 255 bytes.
const LONGEST_STEM: usize = 200;

pub struct Folder {
    reports: ListedFolder,
    submissions: HashSet<PathBuf>,
    /// The names that this run has used. In lower case, since some file systems make no difference.
    written: HashSet<String>,
    /// Where the reports go that this run replaces. It is made for the first of them.
    earlier: Option<ListedFolder>,
}

/// A folder, and the list of the reports in it.
struct ListedFolder {
    path: PathBuf,
    list: ReportList,
}

impl Folder {
    /// Call this before the work, so that a folder which cannot be written costs none.
    pub fn create(path: &Path, entries: &[Entry]) -> anyhow::Result<Self> {
        fs::create_dir_all(path)
            .and_then(|()| tempfile::tempfile_in(path))
            .with_context(|| format!("cannot write in {}; choose another --out", path.display()))?;
        Ok(Self {
            reports: ListedFolder { path: path.to_owned(), list: ReportList::of(path) },
            submissions: entries
                .iter()
                .filter_map(|entry| entry.path()?.canonicalize().ok())
                .collect(),
            written: HashSet::new(),
            earlier: None,
        })
    }

    pub fn path(&self) -> &Path {
        &self.reports.path
    }

    /// Where the reports went that this run has replaced, if it has.
    pub fn earlier(&self) -> Option<&Path> {
        Some(&self.earlier.as_ref()?.path)
    }

    /// Writes `STEM.EXTENSION`. If that is somebody's file, it returns the name that it took instead.
    pub fn write(
        &mut self,
        stem: &str,
        extension: &str,
        text: &str,
    ) -> anyhow::Result<Option<String>> {
        let stem = file_stem(stem);
        let mut name = format!("{stem}.{extension}");
        let mut number = 0;
        while !self.is_free(&name) {
            number += 1;
            name = format!("{stem}.{number}.{extension}");
        }
        self.written.insert(name.to_lowercase());
        // Without a byte-order mark, Excel would take UTF-8 for an older encoding.
        let mark = if extension == "csv" && !text.is_ascii() { "\u{feff}" } else { "" };
        self.replace(&name, &format!("{mark}{text}\n"))
            .with_context(|| format!("cannot write {}", self.path().join(&name).display()))?;
        Ok((number > 0).then_some(name))
    }

    /// Whether nothing has this name, or only an earlier run's report that can be replaced.
    fn is_free(&self, name: &str) -> bool {
        if self.written.contains(&name.to_lowercase()) {
            return false;
        }
        let path = self.path().join(name);
        let exists = path.symlink_metadata().is_ok();
        let is_submission = path.canonicalize().is_ok_and(|path| self.submissions.contains(&path));
        let is_report = path.is_file() && self.reports.list.contains(name) && !is_submission;
        !exists || (is_report && !files::is_in_use(&path))
    }

    fn replace(&mut self, name: &str, text: &str) -> io::Result<()> {
        let draft = draft(self.path(), text)?;
        let target = self.path().join(name);
        // The old one may hold a teacher's remarks, or grades that this run did not get to.
        if fs::read(&target).is_ok_and(|old| old != text.as_bytes()) {
            self.move_to_earlier(name)?;
        }
        draft.persist(self.reports.add_to_list(name)?)?;
        Ok(())
    }

    fn move_to_earlier(&mut self, name: &str) -> io::Result<()> {
        if self.earlier.is_none() {
            self.earlier = Some(self.make_earlier()?);
        }
        let earlier = self.earlier.as_mut().expect("it has just been made");
        let destination = earlier.add_to_list(name)?;
        fs::rename(self.path().join(name), destination)
    }

    fn make_earlier(&self) -> io::Result<ListedFolder> {
        let now = humantime::format_rfc3339_seconds(SystemTime::now());
        let prefix = format!("{EARLIER_PREFIX}{now}-").replace(':', "");
        let path = tempfile::Builder::new().prefix(&prefix).tempdir_in(self.path())?.keep();
        Ok(ListedFolder { path, list: ReportList::default() })
    }
}

impl ListedFolder {
    /// Returns where the report is to go. It is listed first, so that a kill leaves none unlisted.
    fn add_to_list(&mut self, name: &str) -> io::Result<PathBuf> {
        self.list.insert(name);
        draft(&self.path, &self.list.to_text())?.persist(self.path.join(LIST_FILE))?;
        Ok(self.path.join(name))
    }
}

/// A file to be renamed into place, so that it is whole or not there, and no link is followed.
fn draft(folder: &Path, text: &str) -> io::Result<NamedTempFile> {
    let mut file = files::create_draft(folder)?;
    file.write_all(text.as_bytes())?;
    Ok(file)
}

/// A stranger's name as a plain file name: no path, no option, and not hidden.
fn file_stem(name: &str) -> String {
    let mut stem = name[..name.floor_char_boundary(LONGEST_STEM)].replace(is_unsafe, "_");
    if stem.starts_with(['.', '-']) {
        stem.replace_range(..1, "_");
    }
    let options = Options { replacement: "_", windows: false, ..Options::default() };
    files::usable_name(&sanitize_with_options(stem, options))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::is_report;

    #[test]
    fn a_name_stays_a_file_name() {
        assert_eq!(file_stem("../a\\b\n"), "_._a_b_");
        assert_eq!(file_stem("-rf Pál"), "_rf Pál");
        assert_eq!(file_stem(&"é".repeat(500)).len(), LONGEST_STEM);
    }

    #[test]
    fn only_earlier_reports_are_replaced() {
        let home = tempfile::tempdir().unwrap();
        let work = home.path().join("ada.txt");
        fs::write(&work, "(define …)").unwrap();
        for _ in 0..2 {
            let mut folder = Folder::create(home.path(), &[]).unwrap();
            assert_eq!(folder.write("ada", "txt", "any text").unwrap().unwrap(), "ada.1.txt");
            assert_eq!(folder.write("bob", "txt", "any text").unwrap(), None);
            assert_eq!(folder.write("Bob", "txt", "any text").unwrap().unwrap(), "Bob.1.txt");
        }
        assert!(!is_report(&work) && is_report(&home.path().join("bob.txt")));
        assert_eq!(fs::read_to_string(work).unwrap(), "(define …)");
    }

    #[test]
    fn a_report_that_differs_is_kept() {
        let home = tempfile::tempdir().unwrap();
        let write = |text: &str| {
            let mut folder = Folder::create(home.path(), &[]).unwrap();
            folder.write("ada", "txt", text).unwrap();
            folder.earlier().map(|earlier| earlier.join("ada.txt"))
        };
        assert_eq!([write("one"), write("one")], [None, None]);
        for (kept, text) in [(write("two"), "one\n"), (write("three"), "two\n")] {
            let kept = kept.unwrap();
            assert!(is_report(&kept));
            assert_eq!(fs::read_to_string(kept).unwrap(), text);
        }
    }

    #[test]
    fn the_reports_of_the_first_release_are_known_without_a_list() {
        let home = tempfile::tempdir().unwrap();
        for name in ["ada.txt", "bob.txt"] {
            fs::write(home.path().join(name), "Tic-tac-toe feedback for somebody").unwrap();
        }
        let not_written_again = home.path().join("bob.txt");
        assert!(is_report(&not_written_again));

        let mut folder = Folder::create(home.path(), &[]).unwrap();
        assert_eq!(folder.write("ada", "txt", "new").unwrap(), None);
        assert!(folder.earlier().is_some() && is_report(&not_written_again));
    }
}
