//! One student of a download, and the files that they handed in.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::archive::is_archive;
use super::item::Item;
use super::owner::{Owner, ParsedName};

pub struct Student {
    owner: Owner,
    /// A loose file's name may make way for that of its function, as without `--class`.
    has_own_name: bool,
    /// Where the items' paths begin.
    top: PathBuf,
    /// Of the folder, or of the first file.
    path: PathBuf,
    /// By what the student calls each.
    files: BTreeMap<PathBuf, Upload>,
    /// The names that more than one file had.
    replaced: BTreeSet<PathBuf>,
}

struct Upload {
    item: Item,
    number: u64,
}

impl Student {
    /// `entry` is the student's first file or folder below `top`.
    pub(super) fn new(owner: Owner, top: &Path, entry: &str) -> Self {
        let (top, path) = (top.to_owned(), top.join(entry));
        Self {
            owner,
            has_own_name: true,
            top,
            path,
            files: BTreeMap::new(),
            replaced: BTreeSet::new(),
        }
    }

    /// The paths of `items` begin inside `folder`.
    pub(super) fn of_folder(name: String, folder: &Path, items: Vec<Item>) -> Self {
        let files = items.into_iter().filter(|item| !item.is_folder());
        Self {
            owner: Owner { name, ..Owner::default() },
            has_own_name: true,
            top: folder.to_owned(),
            path: folder.to_owned(),
            files: files.map(|item| (item.path(), Upload { item, number: 0 })).collect(),
            replaced: BTreeSet::new(),
        }
    }

    pub(super) fn of_file(top: &Path, item: Item) -> Self {
        let file = item.path();
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let student = Self::of_folder(name, top, vec![item]);
        Self { has_own_name: is_archive(&file), path: top.join(file), ..student }
    }

    /// Of two files with one name, the later is kept.
    pub(super) fn add(&mut self, ParsedName { owner, own_name, upload }: ParsedName, item: Item) {
        self.owner.is_late |= owner.is_late;
        if item.is_folder() {
            return;
        }
        let name: PathBuf = if !item.is_loose() {
            item.parts[1..].iter().collect()
        } else if own_name.is_empty() || own_name.starts_with('.') {
            // `..` would be no name at all.
            item.path()
        } else {
            own_name.into()
        };
        if self.files.contains_key(&name) {
            self.replaced.insert(name.clone());
        }
        if self.files.get(&name).is_none_or(|earlier| earlier.number <= upload) {
            self.files.insert(name, Upload { item, number: upload });
        }
    }

    pub fn name(&self) -> &str {
        &self.owner.name
    }

    pub fn id(&self) -> Option<&str> {
        self.owner.id.as_deref()
    }

    /// The id, if it is one that Canvas's gradebook knows.
    pub fn canvas_id(&self) -> Option<&str> {
        self.id().filter(|_| self.owner.is_in_canvas)
    }

    pub fn is_late(&self) -> bool {
        self.owner.is_late
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where the teacher finds the file that the student calls `name`.
    pub fn path_of(&self, name: &Path) -> PathBuf {
        // What is not among the files has come out of an archive.
        self.files.get(name).map_or(self.path.clone(), |file| self.top.join(file.item.path()))
    }

    /// What the feedback should say of the files.
    pub(super) fn notes(&self) -> impl Iterator<Item = String> {
        let note = |name: &PathBuf| {
            format!("{} came more than once, and the last one counts", name.display())
        };
        self.replaced.iter().map(note)
    }

    pub(super) fn has_own_name(&self) -> bool {
        self.has_own_name
    }

    /// Each file, and what the student calls it.
    pub(super) fn files(&self) -> impl Iterator<Item = (&Path, &Item)> {
        self.files.iter().map(|(name, file)| (name.as_path(), &file.item))
    }
}
