//! Files: their names, and who may use them.

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{io, thread};

use tempfile::NamedTempFile;

pub const TEMP_VARIABLE: &str = "TMP";

const ERROR_SHARING_VIOLATION: i32 = 32;

/// How long killed processes may take to let go of their files.
const RELEASE_TIME: Duration = Duration::from_secs(1);

/// A colon would begin a hidden stream of the file, a last dot or space would be dropped, and a
/// name such as `CON` or `aux.py` is a device.
pub fn usable_name(name: &str) -> String {
    let mut usable = name.replace(|c: char| c.is_control() || r#"<>:"/\|?*"#.contains(c), "_");
    if usable.ends_with(['.', ' ']) {
        usable.push('_');
    }
    if !sanitize_filename::is_sanitized(&usable) {
        usable.insert(0, '_');
    }
    usable
}

/// It inherits the permissions of the user's profile, which is closed to others.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub fn create_runnable(path: &Path) -> io::Result<File> {
    File::create_new(path)
}

pub fn create_draft(folder: &Path) -> io::Result<NamedTempFile> {
    NamedTempFile::new_in(folder)
}

/// Excel locks every file that it shows.
pub fn is_in_use(path: &Path) -> bool {
    let shared_with_nobody = File::options().read(true).share_mode(0).open(path);
    shared_with_nobody.is_err_and(|error| error.raw_os_error() == Some(ERROR_SHARING_VIOLATION))
}

/// A folder cannot be removed while a process runs in it, and killing one does not wait.
pub fn remove_folder(path: &Path) -> io::Result<()> {
    let began = Instant::now();
    loop {
        match fs::remove_dir_all(path) {
            Err(_) if path.exists() && began.elapsed() < RELEASE_TIME => {
                thread::sleep(Duration::from_millis(2));
            }
            removed => return removed,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_windows_forbids_is_changed_as_little_as_can_be() {
        for (name, usable) in [
            ("René Côté.py", "René Côté.py"),
            ("v2: final?.py", "v2_ final_.py"),
            ("Ada L.", "Ada L._"),
            ("..", ".._"),
            ("Con", "_Con"),
            ("aux.py", "_aux.py"),
            ("Connor", "Connor"),
        ] {
            assert_eq!(usable_name(name), usable);
        }
    }
}
