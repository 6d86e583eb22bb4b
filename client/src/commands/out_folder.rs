//! Writing to the `--out` folder, and telling what was written.

use std::path::Path;

use crate::console;
use crate::escape::escape;
use crate::report::Folder;

/// Writes one report, and tells if it had to make way for another file.
pub fn write(folder: &mut Folder, stem: &str, extension: &str, text: &str) -> anyhow::Result<()> {
    if let Some(other) = folder.write(stem, extension, text)? {
        console::warn(escape(&format!(
            "{stem}.{extension} is taken, so that report is in {other}"
        )));
    }
    Ok(())
}

/// Tells where `what` has been written.
pub fn announce(folder: &Folder, what: &str) {
    console::note(escape(&format!("{what} are in {}", folder.path().display())));
    if let Some(earlier) = folder.earlier().and_then(Path::file_name) {
        console::note(format_args!("The files that they replace are in its {}", earlier.display()));
    }
}
