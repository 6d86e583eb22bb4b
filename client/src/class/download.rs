//! Reads a download, zipped or not.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, ensure};
use walkdir::{DirEntry, WalkDir};

use super::archive;
use super::clutter::is_clutter;
use super::grouping::{Class, group};
use super::item::{Content, Item, plain_name};
use super::student::Student;

/// A thousand students with a thousand files each.
const MOST_ITEMS: usize = 1_000_000;

/// `is_output` tells the files and folders that `--out` has written, or will.
pub fn read_class(download: &Path, is_output: &dyn Fn(&Path) -> bool) -> anyhow::Result<Class> {
    let is_folder = download.is_dir();
    let items = if is_folder { list_folder(download, is_output) } else { list_archive(download) };
    let items = items.with_context(|| format!("cannot read {}", download.display()))?;
    Ok(group(download, items, !is_folder))
}

/// One student's folder, archive or file.
pub fn read_submission(path: &Path, is_output: &dyn Fn(&Path) -> bool) -> anyhow::Result<Student> {
    let cannot_read = || format!("cannot read {}", path.display());
    let real_path = path.canonicalize().with_context(cannot_read)?;
    let name = plain_name(path.file_name().or(real_path.file_name()).unwrap_or_default());
    if path.is_dir() {
        let items = list_folder(path, is_output).with_context(cannot_read)?;
        return Ok(Student::of_folder(name, path, items));
    }
    let item = Item { parts: vec![name], content: Content::File(path.to_owned()) };
    Ok(Student::of_file(path.parent().unwrap_or(path), item))
}

fn list_archive(path: &Path) -> anyhow::Result<Vec<Item>> {
    ensure!(path.metadata()?.is_file(), "it is neither a folder nor a ZIP archive");
    let items = archive::list(File::open(path)?)?;
    ensure!(items.len() <= MOST_ITEMS, too_many());
    Ok(items)
}

/// Links are left out: a student's link could lead to a classmate's work, or to the teacher's files.
fn list_folder(folder: &Path, is_output: &dyn Fn(&Path) -> bool) -> anyhow::Result<Vec<Item>> {
    let is_wanted = |entry: &DirEntry| {
        let is_ordinary = entry.file_type().is_file() || entry.file_type().is_dir();
        is_ordinary && !is_clutter(&entry.file_name().to_string_lossy()) && !is_output(entry.path())
    };
    let mut items = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_wanted) {
        let (path, is_folder) = match entry {
            Ok(entry) => (entry.path().to_owned(), entry.file_type().is_dir()),
            // Opening it will fail again, and so become the error of its student alone.
            Err(error) => match error.path().filter(|_| error.depth() > 0) {
                Some(path) => (path.to_owned(), false),
                None => return Err(error.into()),
            },
        };
        let parts = path.strip_prefix(folder)?.iter().map(plain_name).collect();
        let content = if is_folder { Content::Folder } else { Content::File(path) };
        items.push(Item { parts, content });
        ensure!(items.len() <= MOST_ITEMS, too_many());
    }
    Ok(items)
}

fn too_many() -> &'static str {
    "it holds more than the limit of 1,000,000 files; grade a part of the class at a time"
}
