//! Lists a ZIP archive, without unpacking it.

use std::fs::File;
use std::path::{Component, Path};
use std::sync::{Arc, Mutex};

use zip::ZipArchive;
use zip::result::ZipError;

use super::clutter::is_clutter;
use super::item::{Content, Item, plain_name};

#[derive(Debug, thiserror::Error)]
pub(super) enum ArchiveError {
    #[error("it is damaged, or no ZIP archive ({0}); download it or zip it again")]
    Damaged(ZipError),
    #[error("it is encrypted; unpack it with its password, or zip it without one")]
    Encrypted,
}

pub fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Links are left out, and so are entries whose names would lead elsewhere.
pub(super) fn list(file: File) -> Result<Vec<Item>, ArchiveError> {
    let archive = ZipArchive::new(file).map_err(ArchiveError::Damaged)?;
    let directory = archive.metadata();
    let archive = Arc::new(Mutex::new(archive));

    let mut items = Vec::new();
    let mut is_all_encrypted = None;
    for number in 0..directory.len() {
        let entry = directory.entry(number).map_err(ArchiveError::Damaged)?;
        // Many programs write UTF-8 without the flag that says so.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.into(),
            Err(_) => entry.name().map_err(ArchiveError::Damaged)?,
        };
        let Some(parts) = parts_of(&name).filter(|_| !entry.is_symlink()) else { continue };
        if name.ends_with(['/', '\\']) {
            items.push(Item { parts, content: Content::Folder });
        } else {
            *is_all_encrypted.get_or_insert(true) &= entry.encrypted();
            items.push(Item { parts, content: Content::Zipped(archive.clone(), number) });
        }
    }
    // If only some are, that is an error of the students whose files those are.
    if is_all_encrypted == Some(true) { Err(ArchiveError::Encrypted) } else { Ok(items) }
}

/// `ada/../bob/bot.py` stays inside the archive, but would still land among another's files.
fn parts_of(name: &str) -> Option<Vec<String>> {
    let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    let parts: Vec<String> = parts.map(plain_name).collect();
    let is_wanted = |part: &String| {
        let is_a_name = Path::new(part).components().all(|it| matches!(it, Component::Normal(_)));
        is_a_name && !is_clutter(part)
    };
    (!parts.is_empty() && parts.iter().all(is_wanted)).then_some(parts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_plain_parts_or_is_left_out() {
        for name in ["ada/bot.py", "./ada//bot.py", "ada\\bot.py", "/ada/bot.py"] {
            assert_eq!(parts_of(name).unwrap(), ["ada", "bot.py"], "{name}");
        }
        assert_eq!(parts_of("Rene\u{301}/").unwrap(), ["René"]);
        for name in ["", "/", "../a", "ada/../bob/a", "ada\\..\\a", "__MACOSX/a", "a/.git/b"] {
            assert_eq!(parts_of(name), None, "{name}");
        }
    }
}
