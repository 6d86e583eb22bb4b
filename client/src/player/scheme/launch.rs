//! Starts the Scheme host for one file.

use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;
use ttt_protocol::wire::{Kind, Variant};

use super::racket;
use crate::player::call::Call;
use crate::player::error::LoadError;
use crate::player::file_name::file_name;
use crate::player::function::{self, Function, FunctionRunner};
use crate::player::handle::{LoadInfo, Player};
use crate::player::process::Process;
use crate::player::spelling::Spelling;
use crate::player::text;
use crate::player::workspace::Workspace;

/// A backstop: the loader has shorter limits of its own, and can name the line.
const LOAD_TIME: Duration = Duration::from_mins(3);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SchemeFile {
    pub file: PathBuf,
    /// Without one, the loader looks for the student's `ID-player`.
    pub function: Option<String>,
}

/// All that it takes to start the loader again.
struct SchemeFunction {
    source: SchemeFile,
    workspace: Workspace,
    variant: Variant,
}

/// What the loader says of a file that has loaded.
#[derive(Deserialize)]
struct Loaded {
    function: String,
    language: String,
    quoted_lists: bool,
    notes: Vec<String>,
}

impl SchemeFile {
    /// The player is named after its function.
    pub(in crate::player) async fn load(
        self,
        workspace: Workspace,
        variant: Variant,
        seed: u64,
    ) -> Result<Player, LoadError> {
        let scheme = SchemeFunction { source: self, workspace, variant };
        let (process, loaded) = scheme.launch(seed).await?;
        let Loaded { function, language, quoted_lists, notes } = loaded;
        let name = student_id(&function).to_owned();
        let call = Call::Scheme { function, quoted_lists };
        let info = LoadInfo { call, language: Some(language), notes, ..LoadInfo::default() };
        Ok(Player::spawn(name, Kind::Bot, info, FunctionRunner { function: scheme, process, seed }))
    }
}

impl SchemeFunction {
    async fn launch(&self, seed: u64) -> Result<(Process, Loaded), LoadError> {
        let text = text::read(&self.source.file).await?;
        // Racket starts up while the loader is being compiled.
        let mut child = racket::start_loader(&self.workspace).await?;
        let compiled = racket::compiled_loader().await?;

        // Each field follows a line with its length. Racket's seeds have 31 bits.
        let file = file_name(&self.source.file);
        let seed = (seed % (1 << 31)).to_string();
        let function = self.source.function.as_deref().unwrap_or_default();
        let variant = self.variant.to_string();
        let fields =
            [&file, function, &variant, &seed].map(|field| format!("{}\n{field}", field.len()));
        let header = format!("{}{}\n", fields.concat(), text.len());

        let input = [compiled, header.as_bytes(), &text];
        let loaded = function::wait_until_loaded(&mut child, &input, &file, LOAD_TIME).await?;
        Ok((Process::new(child), loaded))
    }
}

impl Function for SchemeFunction {
    fn spelling(&self) -> Spelling {
        Spelling::List
    }

    async fn restart(&self, seed: u64) -> Result<Process, LoadError> {
        let (process, _) = self.launch(seed).await?;
        Ok(process)
    }
}

/// `ada` for `ada-player`.
fn student_id(function: &str) -> &str {
    match function.rsplit_once('-') {
        Some((id, suffix)) if !id.is_empty() && suffix.eq_ignore_ascii_case("player") => id,
        _ => function,
    }
}
