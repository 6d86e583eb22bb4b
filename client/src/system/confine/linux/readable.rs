//! The folders that a confined player may read.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Those that do not exist are passed over.
pub const SYSTEM_FOLDERS: &[&str] = &[
    "/bin",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/etc",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/proc",
    "/sbin",
    "/sys",
    "/usr",
];

/// The real paths of `wanted`, without the `secrets` that they hold. The kernel can only allow a
/// folder as a whole, so one that holds a secret is replaced by its other entries.
pub fn apart_from(secrets: &[PathBuf], wanted: impl Iterator<Item = PathBuf>) -> BTreeSet<PathBuf> {
    let mut open: Vec<PathBuf> = wanted.filter_map(|path| path.canonicalize().ok()).collect();
    let mut readable = BTreeSet::new();
    while let Some(path) = open.pop() {
        if !secrets.iter().any(|secret| secret.starts_with(&path)) {
            readable.insert(path);
        } else if !secrets.contains(&path) {
            open.extend(entries_but_links(&path));
        }
    }
    readable
}

/// A link could lead to a secret. What it leads to is readable if its own place is.
fn entries_but_links(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().filter_map(Result::ok);
    entries.map(|entry| entry.path()).filter(|path| !path.is_symlink())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_cut_out_of_a_folder_and_an_interpreter_inside_a_secret_stays() {
        let top = tempfile::tempdir().unwrap();
        let at = |path: &str| top.path().canonicalize().unwrap().join(path);
        for folder in ["usr/lib", "usr/src/class", "usr/src/other", "home/venv", "home/mail"] {
            fs::create_dir_all(at(folder)).unwrap();
        }
        std::os::unix::fs::symlink(at("usr/src/class"), at("usr/link")).unwrap();

        let secrets = [at("usr/src/class"), at("home")];
        let wanted = ["usr", "home", "home/venv", "missing"].map(at);
        let readable = apart_from(&secrets, wanted.into_iter());
        assert_eq!(readable, ["home/venv", "usr/lib", "usr/src/other"].map(at).into());
    }
}
