//! What a random client says about tournaments.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use serde_json::{Value, json};
use ttt_protocol::wire::Variant;

use crate::manager::{PlayerId, TournamentCode};
use crate::simulated_server::SimulatedServer;

/// A message from `player`, most often about an unfinished one of the `known` tournaments. One
/// that it hosts is of `variant`.
pub fn tournament_message(
    player: Option<u64>,
    variant: Variant,
    known: &[(TournamentCode, PlayerId)],
    server: &SimulatedServer,
    rng: &mut impl Rng,
) -> Value {
    let alive = server.engine.manager.unfinished_tournaments();
    if alive.len() < 4 && rng.random_ratio(1, 4) {
        return host(variant, rng);
    }
    let among = if rng.random_ratio(9, 10) { &alive } else { known };
    let Some((code, host)) = among.choose(rng) else {
        return json!({"type": "follow", "tournament": "CCCCCC"});
    };
    let is_host = player == Some(host.0);
    let mut message = match rng.random_range(0..100) {
        0..=1 => json!({"type": "leave"}),
        2..=5 => json!({"type": "leave", "name": (["ann", "bob", "cy"].choose(rng))}),
        6..=7 => json!({"type": "end"}),
        8..=9 => json!({"type": "begin"}),
        10..=69 if is_host => json!({"type": "begin"}),
        70..=84 => json!({"type": "follow"}),
        _ => json!({"type": "join"}),
    };
    message["tournament"] = code.as_str().into();
    message
}

fn host(variant: Variant, rng: &mut impl Rng) -> Value {
    json!({
        "type": "host",
        "variant": variant,
        "system": (["round_robin", "swiss", "knockout"].choose(rng)),
        "move_ms": ([None, Some(700), Some(3_600_000)].choose(rng)),
        "pause_ms": ([None, Some(0), Some(0), Some(60_000)].choose(rng)),
    })
}
