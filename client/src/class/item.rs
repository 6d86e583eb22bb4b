//! One file or folder of a download.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;
use zip::result::ZipError;

use crate::player::LoadError;
use crate::system::files;

pub(super) type SharedArchive = Arc<Mutex<ZipArchive<File>>>;

#[derive(Clone)]
pub(super) struct Item {
    /// Its path in the download, as plain names.
    pub parts: Vec<String>,
    pub content: Content,
}

#[derive(Clone)]
pub(super) enum Content {
    /// A folder counts even if it is empty, since it may be a student's.
    Folder,
    File(PathBuf),
    /// The entry with this number.
    Zipped(SharedArchive, usize),
}

impl Item {
    pub fn is_folder(&self) -> bool {
        matches!(self.content, Content::Folder)
    }

    /// Whether it is a file that lies at the top of the download.
    pub fn is_loose(&self) -> bool {
        self.parts.len() == 1 && !self.is_folder()
    }

    pub fn path(&self) -> PathBuf {
        self.parts.iter().collect()
    }

    /// Gives `take` the size that the file claims, and its content. Errors call it `name`.
    pub fn read<T>(
        &self,
        name: &Path,
        take: impl FnOnce(u64, &mut dyn Read) -> Result<T, LoadError>,
    ) -> Result<T, LoadError> {
        match &self.content {
            Content::Folder => take(0, &mut std::io::empty()),
            Content::File(path) => {
                let unreadable = |cause| LoadError::unreadable(name, cause);
                let mut file = File::open(path).map_err(unreadable)?;
                take(file.metadata().map_err(unreadable)?.len(), &mut file)
            }
            Content::Zipped(archive, number) => {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                let unreadable =
                    |cause: ZipError| LoadError::unreadable(name, std::io::Error::from(cause));
                let mut entry = archive.by_index(*number).map_err(unreadable)?;
                take(entry.size(), &mut entry)
            }
        }
    }
}

/// macOS writes `é` as two characters, and the gradebook and the student's code as one. A name
/// from another system may also be one that no file can have here.
pub(super) fn plain_name(name: impl AsRef<OsStr>) -> String {
    files::usable_name(&name.as_ref().to_string_lossy().nfc().collect::<String>())
}
