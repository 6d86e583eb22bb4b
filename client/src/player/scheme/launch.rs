//! Starts the Scheme host for one file.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;
use tokio::task::spawn_blocking;
use ttt_protocol::wire::Kind;

use super::{racket, text};
use crate::player::call::Call;
use crate::player::error::{ComputerError, LoadError, PlayerError, Unreadable};
use crate::player::file_name::file_name;
use crate::player::function::{self, Function, FunctionRunner};
use crate::player::handle::{LoadInfo, Player};
use crate::player::process::Process;
use crate::player::spelling::Spelling;

/// A backstop: the loader has shorter limits of its own, and can name the line.
const LOAD_TIME: Duration = Duration::from_mins(3);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SchemeFile {
    pub file: PathBuf,
    /// Without one, the loader looks for the student's `ID-player`.
    pub function: Option<String>,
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
    pub(in crate::player) async fn load(self, seed: u64) -> Result<Player, LoadError> {
        let (process, loaded) = self.launch(seed).await?;
        let Loaded { function, language, quoted_lists, notes } = loaded;
        let name = student_id(&function).to_owned();
        let call = Call::Scheme { function, quoted_lists };
        let info = LoadInfo { call, language: Some(language), notes };
        Ok(Player::spawn(name, Kind::Bot, info, FunctionRunner { function: self, process, seed }))
    }

    async fn launch(&self, seed: u64) -> Result<(Process, Loaded), LoadError> {
        let text = self.read().await?;
        // Racket starts up while the loader is being compiled.
        let mut child = racket::start_loader()?;
        let compiled = racket::compiled_loader().await?;

        // Each field follows a line with its length. Racket's seeds have 31 bits.
        let file = file_name(&self.file);
        let seed = (seed % (1 << 31)).to_string();
        let function = self.function.as_deref().unwrap_or_default();
        let fields = [&file, function, &seed].map(|field| format!("{}\n{field}", field.len()));
        let header = format!("{}{}\n", fields.concat(), text.len());

        let input = [compiled, header.as_bytes(), &text];
        let loaded = function::wait_until_loaded(&mut child, &input, &file, LOAD_TIME).await?;
        Ok((Process::new(child), loaded))
    }

    /// On another thread, since the file may be huge and other players are being timed.
    async fn read(&self) -> Result<Vec<u8>, LoadError> {
        let path = self.file.clone();
        let read = spawn_blocking(move || text::read(&path)).await;
        let text = read.map_err(|failed| ComputerError::Io(io::Error::from(failed)))?;
        let unreadable =
            |cause| PlayerError::Unreadable { file: file_name(&self.file), cause }.into();
        text.map_err(|cause| match cause {
            Unreadable::Io(cause) => {
                ComputerError::shortage_or(cause, |cause| unreadable(cause.into()))
            }
            cause => unreadable(cause),
        })
    }
}

impl Function for SchemeFile {
    const SPELLING: Spelling = Spelling::List;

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
