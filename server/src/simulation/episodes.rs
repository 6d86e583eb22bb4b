//! `SIMULATION_STEPS` makes the random run longer. A failure prints its `SIMULATION_SEED`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::{env, panic, thread};

use ttt_protocol::wire::{Reason, Variant};

use super::random_clients::RandomClients;
use super::series_check::SeriesCounts;
use super::tournament_check::TournamentCounts;

/// Each episode starts from an empty database, so that its seed alone replays it.
const EPISODE_STEPS: u64 = 2_000;

/// What the episodes have put to the test.
#[derive(Debug, Default)]
struct Coverage {
    games_by_reason: BTreeMap<(Variant, String), u64>,
    series: SeriesCounts,
    tournaments: TournamentCounts,
}

fn run_episode(seed: u64, coverage: &Mutex<Coverage>) {
    let (reasons, series, tournaments) =
        panic::catch_unwind(|| RandomClients::new(seed).run(EPISODE_STEPS))
            .unwrap_or_else(|_| panic!("replay it with SIMULATION_SEED={seed}"));
    let mut coverage = coverage.lock().unwrap();
    for (variant, reason) in reasons {
        *coverage.games_by_reason.entry((variant, reason.to_string())).or_default() += 1;
    }
    coverage.series.add(series);
    coverage.tournaments.add(tournaments);
}

#[test]
fn random_episodes_keep_every_invariant() {
    let setting = |name| env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    let episodes = setting("SIMULATION_STEPS").unwrap_or(40_000).div_ceil(EPISODE_STEPS);
    let seeds = setting("SIMULATION_SEED").map_or(0..episodes, |seed| seed..seed + 1);

    let coverage = Mutex::default();
    let waiting = Mutex::new(seeds.clone());
    let next_seed = || waiting.lock().unwrap().next();
    thread::scope(|threads| {
        for _ in 0..thread::available_parallelism().unwrap().get() {
            threads.spawn(|| {
                while let Some(seed) = next_seed() {
                    run_episode(seed, &coverage);
                }
            });
        }
    });
    let coverage = coverage.into_inner().unwrap();
    println!("{coverage:?}");
    if seeds.count() >= 20 {
        let reasons: BTreeSet<_> = coverage.games_by_reason.keys().map(|(_, why)| why).collect();
        assert_eq!(reasons.len(), 8, "the episodes miss a way to end a game");
        let played_out = (Variant::Ultimate, Reason::ThreeInARow.to_string());
        assert!(coverage.games_by_reason.contains_key(&played_out), "they miss an Ultimate win");
        assert!(coverage.series.covers_every_rule(), "the episodes miss a rule of series");
        assert!(coverage.tournaments.covers_every_rule(), "they miss a rule of tournaments");
    }
}
