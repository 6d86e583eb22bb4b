//! What a seek or a tournament needs of a server. An older one would ignore a field that it does
//! not know, and start another game than the one that was asked for.

use ttt_protocol::wire::{Feature, Seek, Variant, Welcome};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the server is too old for {flag}; ask its operator to upgrade it, or {remedy}")]
pub struct TooOld {
    flag: &'static str,
    remedy: &'static str,
}

pub(super) fn check(seek: &Seek, welcome: &Welcome) -> Result<(), TooOld> {
    check_variant(seek.variant.unwrap_or_default(), welcome)?;
    let lacks = |feature| !welcome.features.contains(&feature);
    if seek.move_ms.is_some() && lacks(Feature::Clock) {
        return Err(TooOld { flag: "--clock", remedy: "leave that out" });
    }
    if seek.at_once.is_some() && lacks(Feature::Opponent) {
        return Err(TooOld { flag: "--at-once", remedy: "leave that out" });
    }
    if seek.opponent.is_some() && lacks(Feature::Opponent) {
        return Err(TooOld {
            flag: "--vs with a player's name",
            remedy: "meet in a --room. If you meant a level, see `ttt-client --help`",
        });
    }
    Ok(())
}

pub fn check_variant(variant: Variant, welcome: &Welcome) -> Result<(), TooOld> {
    if variant == Variant::Classic || welcome.features.contains(&Feature::Ultimate) {
        return Ok(());
    }
    Err(TooOld { flag: "--variant ultimate", remedy: "leave that out for the classic game" })
}

pub fn check_tournaments(welcome: &Welcome) -> Result<(), TooOld> {
    if welcome.features.contains(&Feature::Tournaments) {
        return Ok(());
    }
    Err(TooOld { flag: "tournaments", remedy: "name another with --server" })
}
