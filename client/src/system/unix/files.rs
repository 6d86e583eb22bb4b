//! Files: their names, and who may use them.

use std::fs::{self, DirBuilder, File, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;

use tempfile::NamedTempFile;

/// It says where temporary files go.
pub const TEMP_VARIABLE: &str = "TMPDIR";

/// `name`, which holds no slash, as this system allows it for a file.
pub fn usable_name(name: &str) -> String {
    name.to_owned()
}

/// Makes a folder in the user's home that others cannot read.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// Makes a new file that may be run.
pub fn create_runnable(path: &Path) -> io::Result<File> {
    File::options().write(true).create_new(true).mode(0o755).open(path)
}

/// Makes a temporary file with the permissions of an ordinary one.
pub fn create_draft(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)
}

/// Whether another program keeps the file from being replaced.
pub fn is_in_use(_path: &Path) -> bool {
    false
}

/// Removes a folder whose processes have just been killed.
pub fn remove_folder(path: &Path) -> io::Result<()> {
    fs::remove_dir_all(path)
}
