//! A student's Scheme file, run in real Racket by the loader in `loader/`.

mod racket;
mod text;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use ttt_protocol::wire::Invitation;

pub use self::racket::compiled_loader;
use super::hosted::{self, Loaded};
use super::process::{Launched, Reply, Runner};
use super::spec::file_name;
use super::{Call, Profile, Spelling};

/// A backstop: the loader has shorter limits of its own, and can name the line.
const LOAD_TIME: Duration = Duration::from_mins(3);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SchemeFile {
    pub file: PathBuf,
    /// Without one, the loader looks for the student's `ID-player`.
    pub function: Option<String>,
}

impl Runner for SchemeFile {
    async fn launch(&self, seed: u64) -> anyhow::Result<Launched> {
        let (path, file) = (self.file.clone(), file_name(&self.file));
        let text = tokio::task::spawn_blocking(move || text::read(&path)).await?;
        let text = text.with_context(|| file.clone())?;

        let loader = compiled_loader().await?;
        let mut child = racket::start_loader()?;
        // Racket's seeds have 31 bits.
        let seed = (seed % (1 << 31)).to_string();
        let fields = [&file, self.function.as_deref().unwrap_or_default(), &seed];
        let header = fields.map(|field| format!("{}\n{field}", field.len())).concat();
        let header = format!("{header}{}\n", text.len());
        let Loaded { function, language, notes } =
            hosted::load(&mut child, &[loader, header.as_bytes(), &text], &file, LOAD_TIME).await?;

        let name = student_id(&function).to_owned();
        let quotes = language.as_deref() != Some("Beginning Student");
        let profile = Profile { call: Call::Scheme { function, quotes }, language, notes };
        Ok(Launched { child, name: Some(name), profile })
    }

    fn request(invitation: Invitation) -> Vec<u8> {
        hosted::request(invitation)
    }

    fn reply(line: &str, _: Invitation) -> Option<Reply> {
        hosted::reply(line, Spelling::List)
    }
}

fn student_id(function: &str) -> &str {
    match function.rsplit_once('-') {
        Some((id, suffix)) if !id.is_empty() && suffix.eq_ignore_ascii_case("player") => id,
        _ => function,
    }
}
