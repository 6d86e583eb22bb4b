//! What PLAYER means on the command line.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, bail, ensure};
use ttt_protocol::strategy::Level;
use ttt_protocol::wire::Kind;

use super::error::{ComputerError, LoadError};
use super::handle::{LoadInfo, Player};
use super::human::HumanRunner;
use super::level::LevelRunner;
use super::program::Program;
use super::python::{self, PythonFunction};
use super::scheme::{self, SchemeFile};

/// A player that has not been started.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spec {
    Level(Level),
    Human,
    Program(Program),
    Python(PythonFunction),
    Scheme(SchemeFile),
}

impl Spec {
    /// Reads a PLAYER where no person can play.
    pub fn parse_bot(text: &str) -> anyhow::Result<Self> {
        let spec = text.parse()?;
        ensure!(spec != Self::Human, "a human plays only in `match`, or with --human");
        Ok(spec)
    }

    /// Whatever is not plainly a program is taken for Scheme, which arrives under any extension.
    pub fn from_file(path: &Path) -> Self {
        let file = path.to_owned();
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("py") => Self::Program(Program::Python(file)),
            Some("js" | "mjs" | "cjs") => Self::Program(Program::JavaScript(file)),
            Some("rkt" | "scm" | "ss") => Self::Scheme(SchemeFile { file, function: None }),
            _ => match Program::from_content(path) {
                Some(program) => Self::Program(program),
                None => Self::Scheme(SchemeFile { file, function: None }),
            },
        }
    }

    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Level(_) | Self::Human => None,
            Self::Program(program) => program.file(),
            Self::Python(PythonFunction { file, .. }) | Self::Scheme(SchemeFile { file, .. }) => {
                Some(file)
            }
        }
    }

    /// Whether it runs with all the rights of the user.
    pub fn is_unconfined(&self) -> bool {
        matches!(self, Self::Program(_) | Self::Python(_))
    }

    /// Its name as far as that is known without loading it.
    pub fn name(&self) -> String {
        if let Self::Program(Program::Shell(line)) = self {
            return line.clone();
        }
        match self.file().and_then(Path::file_stem) {
            Some(stem) => stem.to_string_lossy().into_owned(),
            None => self.to_string(),
        }
    }

    /// Fails if it could not run on this computer, whatever its file holds.
    pub async fn check_tools(&self) -> Result<(), ComputerError> {
        match self {
            Self::Level(_) | Self::Human => Ok(()),
            Self::Program(program) => program.check_interpreter().await,
            Self::Python(_) => python::check_interpreter().await,
            Self::Scheme(_) => scheme::compiled_loader().await.map(drop),
        }
    }

    /// As [`load`](Self::load), with an error that names the player.
    pub async fn load_or_explain(&self, seed: u64) -> anyhow::Result<Player> {
        self.load(seed).await.with_context(|| format!("{self} does not load"))
    }

    /// Starts the player, and waits until it is ready. The same seed gives the same play.
    pub async fn load(&self, seed: u64) -> Result<Player, LoadError> {
        let name = self.name();
        match self.clone() {
            Self::Level(level) => {
                let runner = LevelRunner::start(level, seed).await;
                Ok(Player::spawn(name, Kind::Bot, LoadInfo::default(), runner))
            }
            Self::Human => {
                Ok(Player::spawn(name, Kind::Human, LoadInfo::default(), HumanRunner::default()))
            }
            Self::Program(program) => program.load(name).await,
            Self::Python(function) => function.load(name, seed).await,
            Self::Scheme(file) => file.load(seed).await,
        }
    }

    fn with_function(self, function: &str) -> anyhow::Result<Self> {
        let function = function.to_owned();
        ensure!(!function.is_empty(), "a function's name must follow the colon");
        Ok(match self {
            Self::Program(Program::Python(file)) => Self::Python(PythonFunction { file, function }),
            Self::Scheme(scheme) => Self::Scheme(SchemeFile { function: Some(function), ..scheme }),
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
            let words = shell_words::split(line)?;
            ensure!(!words.is_empty(), "a command line must follow cmd:");
            return Ok(Self::Program(Program::Shell(line.trim().to_owned())));
        }
        let path = Path::new(text);
        if path.is_file() {
            return Ok(Self::from_file(path));
        }
        ensure!(!path.is_dir(), "that is a folder; name one player in it");
        // Both a path and a Scheme name may hold colons.
        let mut splits = text.match_indices(':').map(|(at, _)| (&text[..at], &text[at + 1..]));
        let (file, function) = splits.rfind(|(file, _)| Path::new(file).is_file()).context(
            "there is no such file or level; a PLAYER is first, random, careful, perfect, cunning, \
             FILE, FILE:function, cmd:COMMAND or, in `match`, human",
        )?;
        Self::from_file(Path::new(file)).with_function(function)
    }
}

/// The level, the path or the command line.
impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => level.fmt(f),
            Self::Human => f.write_str("human"),
            Self::Program(Program::Shell(line)) => write!(f, "cmd:{line}"),
            Self::Program(
                Program::Python(file) | Program::JavaScript(file) | Program::Executable(file),
            )
            | Self::Python(PythonFunction { file, .. })
            | Self::Scheme(SchemeFile { file, .. }) => file.display().fmt(f),
        }
    }
}
