//! How players are loaded. These flags go wherever a PLAYER does.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::bail;
use clap::builder::NonEmptyStringValueParser;
use ttt_protocol::wire::Variant;

use super::usage_error::UsageError;
use crate::console;
use crate::player::{Adapter, Interpreter, LoadError, LoadOptions};
use crate::system::confine::Confinement;

#[derive(clap::Args)]
#[command(next_help_heading = "Loading players")]
pub struct LoadFlags {
    /// The function to call in a Python or Scheme file [default: it is searched for]
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    function: Option<String>,
    /// Your own file, whose `play(student, board, me)` calls a Python file in any other way
    #[arg(long, value_name = "FILE.py", conflicts_with = "function")]
    adapter: Option<PathBuf>,
    /// Run each player in a private copy of its files, cut off from all else [default for a class]
    #[arg(long, overrides_with = "no_confine")]
    confine: bool,
    /// Run players with all your rights
    #[arg(long)]
    no_confine: bool,
}

impl LoadFlags {
    /// For players that the user has named, and so trusts unless told otherwise.
    pub async fn options<'a>(
        &self,
        variant: Variant,
        files: impl IntoIterator<Item = &'a Path>,
    ) -> anyhow::Result<LoadOptions> {
        self.options_for_a_class(variant, files, &[], false).await
    }

    /// `secrets` are folders and files that no confined player may read, beside the players' own.
    pub async fn options_for_a_class<'a>(
        &self,
        variant: Variant,
        files: impl IntoIterator<Item = &'a Path>,
        secrets: &[&Path],
        has_students: bool,
    ) -> anyhow::Result<LoadOptions> {
        let files: Vec<PathBuf> =
            files.into_iter().filter_map(|it| it.canonicalize().ok()).collect();
        let mut options =
            LoadOptions { variant, function: self.function.clone(), ..LoadOptions::default() };
        if self.confine || (has_students && !self.no_confine) {
            let secrets = secrets.iter().map(PathBuf::from).chain(files.iter().cloned());
            let confinement = Confinement::new(secrets)?;
            warn_of_what_is_missing(&confinement);
            options.confinement = Some(Arc::new(confinement));
            options.players = Arc::new(files.into_iter().collect());
        }
        if let Some(file) = &self.adapter {
            if variant != Variant::Classic {
                bail!(UsageError::new(
                    "--adapter is for the classic game; in Ultimate, write a play(board, me, legal) \
                     that calls your code"
                ));
            }
            Interpreter::Python.check(&options).await?;
            options.adapter = match Adapter::load(file, options.confinement.clone()).await {
                Ok(adapter) => Some(adapter),
                Err(LoadError::Computer(error)) => return Err(error.into()),
                Err(LoadError::Player(error)) => {
                    bail!(UsageError::new(format_args!("--adapter does not load: {error}")))
                }
            };
        }
        Ok(options)
    }
}

fn warn_of_what_is_missing(confinement: &Confinement) {
    if !confinement.missing().is_empty() {
        console::warn(format_args!(
            "each player gets a private copy, but on this system it can still {}",
            confinement.missing().join(", and ")
        ));
    }
}
