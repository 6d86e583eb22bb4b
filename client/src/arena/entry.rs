//! One who takes part: a PLAYER from the command line, or a student of a class.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::class::Student;
use crate::player::{Interpreter, LoadError, LoadOptions, NamedSpec, Player, Spec};

#[derive(Clone)]
pub enum Entry {
    Player(NamedSpec),
    Student(Arc<Student>),
}

impl Entry {
    /// Its name as far as that is known without loading it.
    pub fn name(&self) -> String {
        match self {
            Self::Player(player) => player.name(),
            Self::Student(student) => student.name().to_owned(),
        }
    }

    /// Its file, or a student's folder.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Player(player) => player.spec.file(),
            Self::Student(student) => Some(student.path()),
        }
    }

    pub fn student(&self) -> Option<&Student> {
        match self {
            Self::Player(_) => None,
            Self::Student(student) => Some(student),
        }
    }

    pub fn interpreters(&self) -> Vec<Interpreter> {
        match self {
            Self::Player(player) => player.spec.interpreter().into_iter().collect(),
            Self::Student(student) => student.interpreters(),
        }
    }

    /// Whether it may run with all the rights of the user, unless it is confined.
    pub fn needs_trust(&self) -> bool {
        match self {
            Self::Player(player) => player.spec.needs_trust(),
            Self::Student(_) => true,
        }
    }

    /// Whether the kernel holds it in its private copy. A level runs inside the client.
    pub fn is_confined(&self, options: &LoadOptions) -> bool {
        let is_a_level = matches!(self, Self::Player(NamedSpec { spec: Spec::Level(_), .. }));
        options.confines_fully() && !is_a_level
    }

    pub async fn load(&self, options: &LoadOptions, seed: u64) -> Result<Player, LoadError> {
        match self {
            Self::Player(player) => player.load(options, seed).await,
            Self::Student(student) => student.load(options, seed).await,
        }
    }
}

/// The level, the path or the command line.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Player(player) => player.spec.fmt(f),
            Self::Student(student) => student.path().display().fmt(f),
        }
    }
}
