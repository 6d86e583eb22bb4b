//! `SIMULATION_STEPS` makes the random run longer. A failure prints its `SIMULATION_SEED`.

use std::collections::BTreeMap;
use std::{env, panic};

use super::random_clients::RandomClients;

/// Each episode starts from an empty database, so that its seed alone replays it.
const EPISODE_STEPS: u64 = 2_000;

#[test]
fn random_episodes_keep_every_invariant() {
    let setting = |name| env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    let episodes = setting("SIMULATION_STEPS").unwrap_or(30_000).div_ceil(EPISODE_STEPS);
    let seeds = setting("SIMULATION_SEED").map_or(0..episodes, |seed| seed..seed + 1);

    let mut reasons = BTreeMap::new();
    for seed in seeds.clone() {
        let endings = panic::catch_unwind(|| RandomClients::new(seed).run(EPISODE_STEPS));
        for reason in endings.unwrap_or_else(|_| panic!("replay it with SIMULATION_SEED={seed}")) {
            *reasons.entry(reason.to_string()).or_insert(0_u64) += 1;
        }
    }
    println!("games by how they ended: {reasons:?}");
    assert!(seeds.count() < 10 || reasons.len() == 7, "the episodes miss a way to end a game");
}
