//! Which of a student's files may hold the player. Nothing is run to find that out.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use ttt_protocol::internal::excerpt;

use super::clutter::why_no_player;
use crate::player::{
    Confidence, Interpreter, PlayerError, PrivateCopy, ProgramSigns, Spec, imported_neighbours,
    is_scheme, text,
};
use crate::wording::first_few;

/// Each is started once, to be tried.
const MOST_CANDIDATES: usize = 30;
const MOST_LISTED: usize = 12;

pub(super) struct Candidate {
    /// As the student calls it.
    pub name: PathBuf,
    /// The names of the files that it imports.
    pub imported: Vec<PathBuf>,
}

impl Candidate {
    pub fn imports(&self, other: &Self) -> bool {
        self.imported.contains(&other.name)
    }
}

/// Only the files of the best kind that a student has are tried.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum FileKind {
    /// The very file that CS50's homework asks for.
    Cs50,
    /// Python with functions or a program's loop, or Scheme with a `-player`.
    Homework,
    OtherScheme,
    Program,
    /// Its error says how it could be graded.
    OtherLanguage,
    Test,
    /// Nothing in it looks like a player.
    OtherCode,
}

pub(super) fn candidates(copy: &PrivateCopy) -> Result<Vec<Candidate>, PlayerError> {
    let mut names: Vec<&PathBuf> = copy.files().iter().collect();
    names.sort_by_key(|name| (name.components().count(), *name));
    let kinds: Vec<_> =
        names.into_iter().filter_map(|name| Some((name, kind(copy, name)?))).collect();
    let best = kinds.iter().map(|(_, kind)| *kind).min().ok_or_else(|| nothing_usable(copy))?;
    let mut found: Vec<_> =
        kinds.into_iter().filter(|it| it.1 == best).map(|(name, _)| name).collect();

    if best == FileKind::Cs50 {
        // One that lies deeper is a backup.
        let depth = found[0].components().count();
        found.retain(|name| name.components().count() == depth);
    } else if matches!(best, FileKind::OtherLanguage | FileKind::OtherCode) {
        found.truncate(1);
    }
    if found.len() > MOST_CANDIDATES {
        return Err(PlayerError::refused(format!(
            "more than {MOST_CANDIDATES} of the files could be the player; \
             hand in only the player and what it needs"
        )));
    }
    let mut contents = HashSet::new();
    found.retain(|name| contents.insert(fs::read(copy.path().join(name)).ok()));
    Ok(found.into_iter().map(|name| candidate(copy, name)).collect())
}

fn candidate(copy: &PrivateCopy, name: &Path) -> Candidate {
    let own_name = |path: PathBuf| Some(path.strip_prefix(copy.path()).ok()?.to_owned());
    let imported = imported_neighbours(&copy.path().join(name)).into_iter().filter_map(own_name);
    Candidate { name: name.to_owned(), imported: imported.collect() }
}

fn kind(copy: &PrivateCopy, name: &Path) -> Option<FileKind> {
    if why_no_player(&name.file_name()?.to_string_lossy()).is_some() {
        return None;
    }
    let path = &copy.path().join(name);
    let text = text::beginning(path);
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let kind = match Spec::from_file(path) {
        Spec::Python(_) if path.ends_with("tictactoe.py") && text.contains("def minimax(") => {
            FileKind::Cs50
        }
        Spec::Python(_) if ProgramSigns::of(path) == ProgramSigns::NoFunctions => {
            FileKind::OtherCode
        }
        Spec::Python(_) => FileKind::Homework,
        Spec::Scheme(_)
            if is_scheme(&text) || Interpreter::of_extension(path) == Some(Interpreter::Racket) =>
        {
            let has_player = text.to_lowercase().contains("-player") || text.contains("WXME");
            if has_player { FileKind::Homework } else { FileKind::OtherScheme }
        }
        // A page is more likely the text that was typed into the form.
        Spec::OtherLanguage(_, _) if extension != "html" => FileKind::OtherLanguage,
        // A script that only builds something does not read its input.
        Spec::Program(_) if copy.files().len() == 1 || reads_input(&text) => FileKind::Program,
        Spec::Program(_) => FileKind::OtherCode,
        _ => return None,
    };
    Some(if is_test(name) { kind.max(FileKind::Test) } else { kind })
}

fn reads_input(text: &str) -> bool {
    let is_binary = text.contains('\0');
    let signs = ["stdin", "STDIN", "input(", "while read", "readFileSync(0", "exec "];
    is_binary || signs.iter().any(|sign| text.contains(sign))
}

fn is_test(name: &Path) -> bool {
    let stem = name.with_extension("").to_string_lossy().to_lowercase();
    let words = stem.split(|c: char| !c.is_alphabetic());
    words.into_iter().any(|word| matches!(word, "test" | "tests" | "conftest" | "gradlew" | "mvnw"))
}

fn nothing_usable(copy: &PrivateCopy) -> PlayerError {
    let error = if copy.files().is_empty() {
        "no files were handed in".to_owned()
    } else {
        format!(
            "there is no Python or Scheme file, and no program, in what was handed in: {}",
            listed(copy.files())
        )
    };
    PlayerError::Refused { error, confidence: Confidence::None }
}

pub(super) fn listed(names: &[PathBuf]) -> String {
    first_few(names.iter().map(|name| excerpt(&name.to_string_lossy(), 80)), MOST_LISTED)
}
