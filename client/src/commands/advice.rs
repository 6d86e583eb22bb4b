//! What several commands advise.

use ttt_protocol::wire::Variant;

/// The command that shows best what is wrong with a player. Only a solved game can be checked.
pub fn command_to_try_a_player(variant: Variant) -> &'static str {
    if variant == Variant::Classic { "check" } else { "match --variant ultimate" }
}
