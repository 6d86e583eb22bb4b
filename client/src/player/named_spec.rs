//! A player that has not been started, with the name that the user has given it.

use anyhow::{Context, anyhow};
use ttt_protocol::wire::Variant;

use super::error::LoadError;
use super::handle::Player;
use super::options::LoadOptions;
use super::spec::Spec;
use super::text;

#[derive(Clone, Debug)]
pub struct NamedSpec {
    /// Without one, it is called after its level, its file or its function.
    pub name: Option<String>,
    pub spec: Spec,
}

impl NamedSpec {
    /// Its name as far as that is known without loading it.
    pub fn name(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.spec.name())
    }

    /// Starts the player, and waits until it is ready. The same seed gives the same play.
    pub async fn load(&self, options: &LoadOptions, seed: u64) -> Result<Player, LoadError> {
        let player = self.spec.load(options, seed).await?;
        Ok(match &self.name {
            Some(name) => player.renamed(name.clone()),
            None => player,
        })
    }

    /// As [`load`](Self::load), with an error that names the player.
    pub async fn load_or_explain(
        &self,
        options: &LoadOptions,
        seed: u64,
    ) -> anyhow::Result<Player> {
        let explain = |error: LoadError| {
            let is_its_fault = matches!(error, LoadError::Player(_));
            if is_its_fault && options.variant == Variant::Classic && self.reads_legal_squares() {
                anyhow!("{error}\nIf it plays Ultimate, it needs --variant ultimate.")
            } else {
                error.into()
            }
        };
        self.load(options, seed).await.map_err(explain).with_context(|| self.does_not_load())
    }

    /// As [`load_or_explain`](Self::load_or_explain). A player without a warm-up then gets its time
    /// to start up, and must still run after that.
    pub async fn load_and_start_up(
        &self,
        options: &LoadOptions,
        seed: u64,
    ) -> anyhow::Result<Player> {
        let player = self.load_or_explain(options, seed).await?;
        let start_up_time = player.info().start_up_time;
        if !start_up_time.is_zero() {
            tokio::time::sleep(start_up_time).await;
            player.get_ready().await.with_context(|| self.does_not_load())?;
        }
        Ok(player)
    }

    fn does_not_load(&self) -> String {
        format!("{} does not load", self.spec)
    }

    /// Only in Ultimate is a player given `legal`.
    fn reads_legal_squares(&self) -> bool {
        let code = self.spec.file().map(text::beginning).unwrap_or_default();
        ["\"legal\"", "'legal'", ".legal[", ".legal.", ", legal)"]
            .iter()
            .any(|sign| code.contains(sign))
    }
}

impl From<Spec> for NamedSpec {
    fn from(spec: Spec) -> Self {
        Self { name: None, spec }
    }
}
