//! What a bot settles before it asks for a game: its variant, its player and its load.

use anyhow::bail;
use ttt_protocol::internal::AnyLevel;
use ttt_protocol::wire::{Feature, Variant, Welcome};

use crate::commands::server_flags::ServerFlags;
use crate::commands::usage_error::UsageError;
use crate::online::{ask_variant, check_tournaments};
use crate::player::{MOST_CODINGAME_GAMES, NamedSpec, PlayerArgument, Spec};

/// An entrant may get its first game as it joins, so this is asked beforehand, as a spectator.
pub async fn variant_of_tournament(
    server: &ServerFlags,
    code: &str,
    expected: Option<Variant>,
) -> anyhow::Result<Variant> {
    let (link, welcome) = server.connect_as_guest().await?;
    check_tournaments(&welcome)?;
    let variant = ask_variant(link, code).await?;
    if expected.is_some_and(|expected| expected != variant) {
        bail!(UsageError::new(format_args!(
            "that tournament plays the variant {variant}; leave --variant out"
        )));
    }
    Ok(variant)
}

pub fn choose_player(
    argument: Option<&PlayerArgument>,
    variant: Variant,
) -> Result<NamedSpec, UsageError> {
    match argument {
        Some(argument) => Ok(argument.in_variant(variant)?),
        None => Ok(Spec::Level(AnyLevel::usual(variant)).into()),
    }
}

/// How many games a bot that stays lets the server give it at a time, if there is a limit.
pub fn games_at_once(
    spec: &Spec,
    chosen: Option<u32>,
    welcome: &Welcome,
) -> Result<Option<u32>, UsageError> {
    match (spec, chosen) {
        (Spec::CodinGame(_), Some(games)) if games > MOST_CODINGAME_GAMES => {
            Err(UsageError::new(format_args!(
                "a bot for CodinGame needs a process for each game, so --at-once can be \
                 {MOST_CODINGAME_GAMES} at most"
            )))
        }
        // An older server cannot be told. The player then resigns the games that are too many.
        (Spec::CodinGame(_), None) if welcome.features.contains(&Feature::Opponent) => {
            Ok(Some(MOST_CODINGAME_GAMES))
        }
        _ => Ok(chosen),
    }
}
