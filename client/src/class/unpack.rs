//! Makes a private copy of a student's files, with any archives among them unpacked.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::archive::{self, is_archive};
use super::item::Item;
use super::student::Student;
use crate::player::{LoadError, PlayerError, PrivateCopy};

/// An archive may hold an environment or a history that is not unpacked, so it may be larger than
/// all that is.
const MOST_ARCHIVE_BYTES: u64 = 500 << 20;
const MOST_ARCHIVES: usize = 20;

struct Unpacker {
    copy: PrivateCopy,
    archives: usize,
    archive_bytes: u64,
}

pub(super) fn unpack(student: &Student) -> Result<PrivateCopy, LoadError> {
    let mut unpacker = Unpacker { copy: PrivateCopy::new()?, archives: 0, archive_bytes: 0 };
    let files = student.files().map(|(name, item)| (name.to_owned(), item.clone()));
    unpacker.add_all(files.collect())?;
    Ok(unpacker.copy)
}

impl Unpacker {
    fn add_all(&mut self, mut files: Vec<(PathBuf, Item)>) -> Result<(), LoadError> {
        // Archives come last, so that it is known which names are taken.
        files.sort_by_key(|(name, _)| is_archive(name));
        for (name, item) in files {
            if is_archive(&name) {
                self.add_archive(&name, &item)?;
            } else {
                item.read(&name, |bytes, content| self.copy.add(&name, bytes, content))?;
            }
        }
        Ok(())
    }

    /// Its files go where it lies, unless others are in their way.
    fn add_archive(&mut self, name: &Path, item: &Item) -> Result<(), LoadError> {
        let mut items = self.list(name, item)?;
        items.retain(|item| !item.is_folder());
        let beside = name.parent().unwrap_or(Path::new(""));
        let is_taken = |item: &Item| self.copy.path().join(beside).join(item.path()).exists();
        let folder = if items.iter().any(is_taken) { name } else { beside };
        self.add_all(items.into_iter().map(|item| (folder.join(item.path()), item)).collect())
    }

    /// An archive is read from its end, so it is written to a file first.
    fn list(&mut self, name: &Path, item: &Item) -> Result<Vec<Item>, LoadError> {
        let unreadable = |cause| LoadError::unreadable(name, cause);
        let room = MOST_ARCHIVE_BYTES - self.archive_bytes;
        self.archives += 1;
        if self.archives > MOST_ARCHIVES {
            let why = format!(
                "there are more than {MOST_ARCHIVES} archives among the files; \
                 hand in only the player and what it needs"
            );
            return Err(PlayerError::refused(why).into());
        }
        let mut file = tempfile::tempfile().map_err(unreadable)?;
        let bytes = item.read(name, |claimed_bytes, content| {
            if claimed_bytes > room {
                return Ok(claimed_bytes);
            }
            io::copy(&mut content.take(room + 1), &mut file).map_err(unreadable)
        })?;
        if bytes > room {
            return Err(PlayerError::TooMuchHandedIn.into());
        }
        self.archive_bytes += bytes;
        archive::list(file)
            .map_err(|cause| PlayerError::refused(format!("{}: {cause}", name.display())).into())
    }
}
