//! A player that has not been started, with the name that the user has given it.

use anyhow::Context;

use super::error::LoadError;
use super::handle::Player;
use super::options::LoadOptions;
use super::spec::Spec;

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
        self.load(options, seed).await.with_context(|| format!("{} does not load", self.spec))
    }
}

impl From<Spec> for NamedSpec {
    fn from(spec: Spec) -> Self {
        Self { name: None, spec }
    }
}
