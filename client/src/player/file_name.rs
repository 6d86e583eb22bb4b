//! What an author calls a player's file.

use std::path::Path;

/// The last part of `path`. The rest is the teacher's, and means nothing to the author.
pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
