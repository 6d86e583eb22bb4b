//! What PLAYER means on the command line.

use std::env::consts::EXE_SUFFIX;
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, bail, ensure};
use ttt_protocol::internal::AnyLevel;

use super::interpreter::Interpreter;
use super::language::{Language, other_language};
use super::program::Program;
use super::python_file::PythonFile;
use super::scheme::SchemeFile;
use crate::system::shell;

/// A player that has not been started.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spec {
    Level(AnyLevel),
    Human,
    Program(Program),
    /// A program that speaks CodinGame's protocol instead of ours.
    CodinGame(Program),
    Python(PythonFile),
    Scheme(SchemeFile),
    /// Source in this language, which ttt does not run.
    OtherLanguage(PathBuf, Language),
}

impl Spec {
    /// Whatever is not plainly something else is taken for Scheme, which arrives under any extension.
    pub fn from_file(path: &Path) -> Self {
        let file = path.to_owned();
        let program = match Interpreter::of_extension(path) {
            Some(Interpreter::Python) => return Self::Python(PythonFile { file, function: None }),
            Some(Interpreter::Node) => Some(Program::JavaScript(file.clone())),
            Some(Interpreter::Racket) => None,
            None => Program::from_content(path),
        };
        if let Some(program) = program {
            return Self::Program(program);
        }
        match other_language(path) {
            Some(language) => Self::OtherLanguage(file, language),
            None => Self::Scheme(SchemeFile { file, function: None }),
        }
    }

    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Level(_) | Self::Human => None,
            Self::Program(program) | Self::CodinGame(program) => program.file(),
            Self::Python(PythonFile { file, .. })
            | Self::Scheme(SchemeFile { file, .. })
            | Self::OtherLanguage(file, _) => Some(file),
        }
    }

    /// Whether it runs with all the rights of the user, unless it is confined. Racket has a sandbox.
    pub fn needs_trust(&self) -> bool {
        matches!(self, Self::Program(_) | Self::CodinGame(_) | Self::Python(_))
    }

    /// Whether it is run by a process of its own.
    pub fn has_process(&self) -> bool {
        self.needs_trust() || matches!(self, Self::Scheme(_))
    }

    /// The same player, with its file in `folder`.
    pub(super) fn moved_to(&self, folder: &Path) -> Self {
        let mut moved = self.clone();
        let file = match &mut moved {
            Self::Level(_) | Self::Human | Self::OtherLanguage(..) => None,
            Self::Program(program) | Self::CodinGame(program) => program.file_mut(),
            Self::Python(PythonFile { file, .. }) | Self::Scheme(SchemeFile { file, .. }) => {
                Some(file)
            }
        };
        if let Some(file) = file {
            *file = folder.join(file.file_name().unwrap_or_default());
        }
        moved
    }

    /// Its name as far as that is known without loading it.
    pub fn name(&self) -> String {
        if let Self::Program(Program::Shell(line)) | Self::CodinGame(Program::Shell(line)) = self {
            return line.clone();
        }
        match self.file().and_then(Path::file_stem) {
            Some(stem) => stem.to_string_lossy().into_owned(),
            None => self.to_string(),
        }
    }

    /// What follows `codingame:`.
    fn for_codingame(text: &str) -> anyhow::Result<Self> {
        // No level speaks that protocol, so a file goes first.
        let spec = match file_called(text) {
            Some(file) => Self::from_file(&file),
            None => text.parse()?,
        };
        match spec {
            Self::Program(program) => Ok(Self::CodinGame(program)),
            Self::Python(PythonFile { file, function: None }) => {
                Ok(Self::CodinGame(Program::Python(file)))
            }
            Self::OtherLanguage(..) => bail!(
                "ttt does not compile or run that language; build the bot, and name it as \
                 codingame:./bot or 'codingame:cmd:COMMAND'"
            ),
            _ => bail!("a program must follow codingame:, such as bot.py, ./bot or cmd:COMMAND"),
        }
    }

    fn with_function(self, function: &str) -> anyhow::Result<Self> {
        ensure!(!function.is_empty(), "a function's name must follow the colon");
        let function = Some(function.to_owned());
        Ok(match self {
            Self::Program(Program::Python(file)) | Self::Python(PythonFile { file, .. }) => {
                Self::Python(PythonFile { file, function })
            }
            Self::Scheme(scheme) => Self::Scheme(SchemeFile { function, ..scheme }),
            _ => bail!("only a Python or Scheme file can be given with a function"),
        })
    }
}

impl FromStr for Spec {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        if text == "human" {
            return Ok(Self::Human);
        }
        if let Ok(level) = text.parse() {
            return Ok(Self::Level(level));
        }
        if let Some(line) = text.strip_prefix("cmd:") {
            let words = shell::split(line)?;
            ensure!(!words.is_empty(), "a command line must follow cmd:");
            return Ok(Self::Program(Program::Shell(line.trim().to_owned())));
        }
        if let Some(file) = file_called(text) {
            return Ok(Self::from_file(&file));
        }
        ensure!(!Path::new(text).is_dir(), "that is a folder; name one player in it");
        if let Some(program) = text.strip_prefix("codingame:") {
            return Self::for_codingame(program);
        }
        // Both a path and a Scheme name may hold colons.
        let mut splits = text.match_indices(':').map(|(at, _)| (&text[..at], &text[at + 1..]));
        let (file, function) = splits.rfind(|(file, _)| Path::new(file).is_file()).context(
            "there is no such file or level; a PLAYER is first, random, careful, perfect, cunning, \
             in Ultimate easy, medium or hard, FILE, FILE:function, cmd:COMMAND, \
             codingame:PLAYER or, in `match`, human",
        )?;
        Self::from_file(Path::new(file)).with_function(function)
    }
}

/// On Windows, `./bot` also means `./bot.exe`, as it does in a shell.
fn file_called(text: &str) -> Option<PathBuf> {
    let paths = [text.to_owned(), format!("{text}{EXE_SUFFIX}")].map(PathBuf::from);
    paths.into_iter().find(|path| path.is_file())
}

/// The level, the path or the command line.
impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => level.fmt(f),
            Self::Human => f.write_str("human"),
            Self::Program(program) => program.fmt(f),
            Self::CodinGame(program) => write!(f, "codingame:{program}"),
            Self::Python(PythonFile { file, .. })
            | Self::OtherLanguage(file, _)
            | Self::Scheme(SchemeFile { file, .. }) => file.display().fmt(f),
        }
    }
}
