//! `SIMULATION_STEPS` makes the random run longer. A failure prints its `SIMULATION_SEED`.

use std::collections::BTreeMap;
use std::{env, panic};

use super::random_clients::RandomClients;
use super::series_check::SeriesCounts;

/// Each episode starts from an empty database, so that its seed alone replays it.
const EPISODE_STEPS: u64 = 2_000;

#[test]
fn random_episodes_keep_every_invariant() {
    let setting = |name| env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    let episodes = setting("SIMULATION_STEPS").unwrap_or(30_000).div_ceil(EPISODE_STEPS);
    let seeds = setting("SIMULATION_SEED").map_or(0..episodes, |seed| seed..seed + 1);

    let mut reasons = BTreeMap::new();
    let mut series = SeriesCounts::default();
    for seed in seeds.clone() {
        let (endings, counts) = panic::catch_unwind(|| RandomClients::new(seed).run(EPISODE_STEPS))
            .unwrap_or_else(|_| panic!("replay it with SIMULATION_SEED={seed}"));
        for reason in endings {
            *reasons.entry(reason.to_string()).or_insert(0_u64) += 1;
        }
        series.add(counts);
    }
    println!("games by how they ended: {reasons:?}\n{series:?}");
    if seeds.count() >= 10 {
        assert_eq!(reasons.len(), 7, "the episodes miss a way to end a game");
        assert!(series.covers_every_rule(), "the episodes miss a rule of series");
    }
}
