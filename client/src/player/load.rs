//! Starts the player that a `Spec` describes.

use ttt_protocol::wire::Kind;

use super::blocking::on_another_thread;
use super::codingame;
use super::error::{ComputerError, LoadError};
use super::file_name::file_name;
use super::handle::{LoadInfo, Player};
use super::human::HumanRunner;
use super::interpreter::Interpreter;
use super::level::LevelRunner;
use super::options::LoadOptions;
use super::own_files;
use super::scheme::{self, SchemeFile};
use super::spec::Spec;
use super::workspace::Workspace;

impl Spec {
    pub fn interpreter(&self) -> Option<Interpreter> {
        match self {
            Self::Level(_) | Self::Human | Self::OtherLanguage(..) => None,
            Self::Program(program) | Self::CodinGame(program) => program.interpreter(),
            Self::Python(_) => Some(Interpreter::Python),
            Self::Scheme(_) => Some(Interpreter::Racket),
        }
    }

    /// Starts the player, and waits until it is ready. The same seed gives the same play.
    pub async fn load(&self, options: &LoadOptions, seed: u64) -> Result<Player, LoadError> {
        if options.confinement.is_none() || !self.has_process() {
            return self.load_in(Workspace::default(), options, seed).await;
        }
        let spec = self.clone();
        let players = options.players.clone();
        let copy = on_another_thread(move || match spec.file() {
            Some(file) => own_files::copy_file(file, &players),
            None => own_files::copy_named_in(&spec.name()),
        });
        let copy = copy.await?;
        let folder = copy.path().to_owned();
        let moved = self.moved_to(&folder);
        let workspace = Workspace::private(copy, folder, options.confinement.clone());
        moved.load_in(workspace, options, seed).await
    }

    /// As [`load`](Self::load), for a player whose file is in `workspace` already.
    pub async fn load_in(
        &self,
        workspace: Workspace,
        options: &LoadOptions,
        seed: u64,
    ) -> Result<Player, LoadError> {
        let name = self.name();
        match self.clone() {
            Self::Level(level) => {
                let runner = LevelRunner::start(level, seed).await;
                Ok(Player::spawn(name, Kind::Bot, LoadInfo::default(), runner))
            }
            Self::Human => {
                Ok(Player::spawn(name, Kind::Human, LoadInfo::default(), HumanRunner::default()))
            }
            Self::Program(program) => program.load(name, workspace, options).await,
            Self::CodinGame(program) => codingame::load(program, name, workspace).await,
            Self::Python(file) => Box::pin(file.load(name, workspace, options, seed)).await,
            Self::Scheme(SchemeFile { file, function }) => {
                let function = function.or_else(|| options.function.clone());
                SchemeFile { file, function }.load(workspace, options.variant, seed).await
            }
            Self::OtherLanguage(file, language) => Err(language.error(file_name(&file)).into()),
        }
    }
}

impl Interpreter {
    /// Fails if no player could run with it on this computer, whatever its file holds.
    pub async fn check(self, options: &LoadOptions) -> Result<(), ComputerError> {
        match self {
            Self::Racket => drop(scheme::compiled_loader().await?),
            Self::Python | Self::Node => drop(self.installation().await?),
        }
        Workspace::empty(options.confinement.clone())?.interpreter(self).await.map(drop)
    }
}
