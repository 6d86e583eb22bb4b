//! What `match` and `compare` share: two players of one variant.

use super::flags::{ResultsFlag, VariantFlag};
use super::load_flags::LoadFlags;
use super::names::rename_clashes;
use super::usage_error::UsageError;
use crate::arena::Entry;
use crate::player::{LoadOptions, NamedSpec, PlayerArgument, Spec};

pub struct TwoPlayers {
    pub players: [NamedSpec; 2],
    pub options: LoadOptions,
}

impl TwoPlayers {
    pub async fn new(
        arguments: [&PlayerArgument; 2],
        variant: &VariantFlag,
        results: &ResultsFlag,
        load: &LoadFlags,
    ) -> anyhow::Result<Self> {
        let variant = variant.get();
        let [first, second] = arguments.map(|it| it.in_variant(variant).map_err(UsageError::from));
        let players = [first?, second?];
        let files = players.iter().filter_map(|player| player.spec.file());
        let mut options = load.options(variant, files).await?;
        options.tells_results = results.is_given;
        let [first, second] = &players;
        tokio::try_join!(try_starting(first, &options), try_starting(second, &options))?;
        Ok(Self { players, options })
    }

    /// Gives each its own name, if they have loaded under the same.
    pub fn tell_apart(&self, names: [&mut String; 2]) {
        let entries = self.players.clone().map(Entry::Player);
        rename_clashes(entries.iter().zip(names));
    }
}

/// A bot for CodinGame has no warm-up. If it cannot start, it would seem to lose every game.
async fn try_starting(player: &NamedSpec, options: &LoadOptions) -> anyhow::Result<()> {
    if matches!(player.spec, Spec::CodinGame(_)) {
        player.load_and_start_up(options, 0).await?.finish().await;
    }
    Ok(())
}
