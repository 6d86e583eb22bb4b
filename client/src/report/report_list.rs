//! Which files in a folder `--out` has written. A hidden file there lists them, a name a line.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

pub(super) const LIST_FILE: &str = ".ttt-reports";

/// How the name of a subfolder begins that holds replaced reports.
pub(super) const EARLIER_PREFIX: &str = "earlier-";

/// Far more than the names of any class's reports.
const LONGEST_LIST: u64 = 4 << 20;

/// The first release kept no list, so its reports are known by how they begin. These never change.
const UNLISTED_BEGINNINGS: [&str; 6] = [
    "Tic-tac-toe feedback for ",
    "player,file,verdict,score,positions,illegal,missed_wins,missed_blocks,",
    "<!doctype html>\n<!-- Written by ttt-client tournament. -->",
    "rank,player,points,wins,draws,losses,partial",
    "x,o,moves,winner,reason,forfeit",
    r#"{"standings":["#,
];

#[derive(Default)]
pub(super) struct ReportList(BTreeSet<String>);

impl ReportList {
    /// The list in `folder`, or one of the reports that are there without a list.
    pub fn of(folder: &Path) -> Self {
        if let Some(list) = Self::read(folder) {
            return list;
        }
        let mut list = Self::default();
        // Where the folder cannot be listed, no file counts as a report, and none is replaced.
        let Ok(entries) = fs::read_dir(folder) else { return list };
        for entry in entries.filter_map(Result::ok) {
            if is_unlisted_report(&entry.path()) {
                list.insert(&entry.file_name().to_string_lossy());
            }
        }
        list
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    pub fn insert(&mut self, name: &str) {
        self.0.insert(name.to_owned());
    }

    pub fn to_text(&self) -> String {
        self.0.iter().flat_map(|name| [name, "\n"]).collect()
    }

    fn read(folder: &Path) -> Option<Self> {
        let bytes = beginning(&folder.join(LIST_FILE), LONGEST_LIST)?;
        Some(Self(String::from_utf8_lossy(&bytes).lines().map(String::from).collect()))
    }
}

/// Whether `path` is a file that `--out` wrote.
pub fn is_report(path: &Path) -> bool {
    match path.parent().and_then(ReportList::read) {
        Some(list) => path.file_name().is_some_and(|name| list.contains(&name.to_string_lossy())),
        None => is_unlisted_report(path),
    }
}

/// Whether `path` is a folder that `--out` wrote, with nothing else in it but other such folders.
pub fn holds_only_reports(path: &Path) -> bool {
    let Some(list) = ReportList::read(path) else { return false };
    let Ok(entries) = fs::read_dir(path) else { return false };
    entries.filter_map(Result::ok).all(|entry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        name.starts_with('.') || name.starts_with(EARLIER_PREFIX) || list.contains(&name)
    })
}

fn is_unlisted_report(path: &Path) -> bool {
    let Some(bytes) = beginning(path, 256) else { return false };
    UNLISTED_BEGINNINGS.iter().any(|known| bytes.starts_with(known.as_bytes()))
}

/// Up to `length` bytes of an ordinary file. Opening anything else, such as a pipe, could hang.
fn beginning(path: &Path, length: u64) -> Option<Vec<u8>> {
    if !path.is_file() {
        return None;
    }
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(length).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
