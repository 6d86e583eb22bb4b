//! Pairing and ranking, over seeded tournaments of every size, with absences and leavers.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use ttt_protocol::internal::tournament::GameResult::{BothAbsent, Drawn, FirstWon, SecondWon};
use ttt_protocol::internal::tournament::{GameResult, MoveTimes, Pairing, Scoreboard, round_count};
use ttt_protocol::wire::{Kind, System, TieBreak};

fn sizes() -> impl Iterator<Item = usize> {
    (2..=64).chain([512])
}

/// Plays a whole tournament. `look` sees each round just after it is paired.
fn play(system: System, players: usize, wanted: Option<u32>, look: fn(&Scoreboard)) -> Scoreboard {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(players as u64);
    let kinds = (0..players).map(|_| if rng.random() { Kind::Bot } else { Kind::Human });
    let mut scoreboard = Scoreboard::new(system, kinds.collect(), 2);
    let mut leavers = HashSet::new();
    for _ in 0..round_count(system, players, wanted) {
        scoreboard.pair_next_round();
        look(&scoreboard);
        if rng.random_ratio(1, 3) {
            leavers.insert(rng.random_range(0..players));
        }
        for pairing in scoreboard.this_round_mut() {
            let Some(both) = pairing.both() else { continue };
            let absent = both.map(|seed| leavers.contains(&seed) || rng.random_ratio(1, 10));
            play_match(pairing, absent, &mut rng);
        }
        assert!(scoreboard.is_round_over());
    }
    assert_sums(&scoreboard);
    scoreboard
}

fn play_match(pairing: &mut Pairing, absent: [bool; 2], rng: &mut Xoshiro256PlusPlus) {
    let possible: &[GameResult] = match absent {
        [true, true] => &[BothAbsent],
        [true, false] => &[SecondWon],
        [false, true] => &[FirstWon],
        [false, false] => &[FirstWon, SecondWon, Drawn, Drawn],
    };
    for _ in 0..2 {
        pairing.results.extend(possible.choose(rng));
    }
    if absent == [false, false] {
        pairing.times = [(); 2].map(|()| millis(rng.random_range(0..300)));
    }
}

fn millis(millis: u64) -> MoveTimes {
    MoveTimes::one(Duration::from_millis(millis))
}

/// No pair meets twice, nobody has two byes, the points add up, and no rank is shared.
fn assert_sums(scoreboard: &Scoreboard) {
    let all: Vec<&Pairing> = scoreboard.rounds.iter().flatten().collect();
    let pairs: HashSet<BTreeSet<usize>> = all.iter().map(|one| one.players().collect()).collect();
    assert_eq!(pairs.len(), all.len(), "a pair or a bye is repeated");

    let results = || all.iter().flat_map(|pairing| &pairing.results);
    let counted = results().filter(|&&result| result != BothAbsent).count();
    let byes = all.iter().filter(|pairing| pairing.second.is_none()).count();
    let points = counted + if scoreboard.system == System::Swiss { byes } else { 0 };
    let ranking = scoreboard.ranking();
    assert_eq!(ranking.iter().map(|row| row.points.halves() as usize).sum::<usize>(), 2 * points);
    let games: u32 = ranking.iter().map(|row| row.wins + row.draws + row.losses).sum();
    assert_eq!(games as usize, 2 * results().count());

    let players = scoreboard.kinds.len();
    assert!(ranking.iter().map(|row| row.rank as usize).eq(1..=players));
    assert_eq!(ranking.iter().map(|row| row.seed).collect::<HashSet<_>>().len(), players);
    if scoreboard.system != System::Knockout {
        assert!(ranking.is_sorted_by(|above, below| above.points >= below.points));
    }
}

/// Everybody who is not out is in the round, once.
fn assert_all_play(scoreboard: &Scoreboard) {
    let mut paired: Vec<usize> =
        scoreboard.this_round().iter().flat_map(Pairing::players).collect();
    let mut still_in: Vec<usize> =
        scoreboard.ranking().iter().filter(|row| !row.is_out).map(|row| row.seed).collect();
    paired.sort_unstable();
    still_in.sort_unstable();
    assert_eq!(paired, still_in);
}

#[test]
fn in_a_round_robin_every_pair_meets_once() {
    for players in 2..=64 {
        let scoreboard = play(System::RoundRobin, players, None, assert_all_play);
        let matches = scoreboard.rounds.iter().flatten().filter_map(Pairing::both).count();
        assert_eq!(matches, players * (players - 1) / 2);
    }
}

fn assert_swiss_round(scoreboard: &Scoreboard) {
    assert_all_play(scoreboard);
    let mut before = scoreboard.clone();
    before.rounds.pop();
    let is_bye = |pairing: &&Pairing| pairing.second.is_none();
    let rested: Vec<usize> =
        before.rounds.iter().flatten().filter(is_bye).map(|bye| bye.first).collect();
    let byes: Vec<usize> =
        scoreboard.this_round().iter().filter(is_bye).map(|bye| bye.first).collect();
    let lowest = before.ranking().iter().map(|row| row.seed).rfind(|seed| !rested.contains(seed));
    assert_eq!(byes, Vec::from_iter(lowest.filter(|_| scoreboard.kinds.len() % 2 == 1)));
}

#[test]
fn swiss_has_a_round_for_everyone_up_to_its_most_rounds() {
    for players in sizes() {
        play(System::Swiss, players, None, assert_swiss_round);
    }
    for players in 2..=64 {
        let longest = play(System::Swiss, players, Some(1_000), assert_swiss_round);
        assert_eq!(longest.rounds.len(), players.div_ceil(2));
    }
}

/// Neighbours in the table use each other up, so that most players become hard to pair.
#[test]
fn swiss_has_a_round_for_everyone_where_the_favourite_always_wins() {
    for players in [128, 129] {
        let mut scoreboard = Scoreboard::new(System::Swiss, vec![Kind::Bot; players], 1);
        for _ in 0..players.div_ceil(2) {
            scoreboard.pair_next_round();
            assert_swiss_round(&scoreboard);
            for pairing in scoreboard.this_round_mut().iter_mut().filter(|one| one.second.is_some())
            {
                pairing.count_game(pairing.players().min());
            }
        }
        assert_sums(&scoreboard);
    }
}

#[test]
fn swiss_pairs_those_who_are_nearest_in_points() {
    let mut scoreboard = Scoreboard::new(System::Swiss, vec![Kind::Bot; 8], 1);
    let mut rounds = Vec::new();
    for _ in 0..3 {
        scoreboard.pair_next_round();
        rounds.push(scoreboard.this_round().iter().filter_map(Pairing::both).collect::<Vec<_>>());
        for pairing in scoreboard.this_round_mut() {
            pairing.count_game(pairing.players().min());
        }
    }
    assert_eq!(rounds[0], [[0, 4], [1, 5], [2, 6], [3, 7]]);
    assert_eq!(rounds[1], [[0, 2], [1, 3], [4, 6], [5, 7]]);
    assert_eq!([rounds[2][0], rounds[2][3]], [[0, 1], [6, 7]]);
}

#[test]
fn the_rounds_follow_from_the_entrants() {
    let swiss = [0, 1, 2, 3, 5, 8, 9, 40, 512].map(|size| round_count(System::Swiss, size, None));
    assert_eq!(swiss, [0, 0, 1, 2, 3, 4, 5, 7, 10]);
    assert_eq!([2, 5, 6].map(|size| round_count(System::RoundRobin, size, None)), [1, 5, 5]);
    assert_eq!([2, 5, 8].map(|size| round_count(System::Knockout, size, None)), [1, 3, 3]);
}

#[test]
fn a_knockout_leaves_one_champion_and_gives_byes_to_the_top_seeds() {
    for players in sizes() {
        let scoreboard = play(System::Knockout, players, None, assert_all_play);
        let byes = scoreboard.rounds.iter().flatten().filter(|pairing| pairing.second.is_none());
        let byes: BTreeSet<usize> = byes.map(|bye| bye.first).collect();
        assert!(byes.into_iter().eq(0..players.next_power_of_two() - players));
        assert!(scoreboard.rounds[1..].iter().flatten().all(|pairing| pairing.second.is_some()));

        let [the_final] = scoreboard.this_round() else { panic!("there is no single final") };
        let ranking = scoreboard.ranking();
        assert_eq!(scoreboard.winner(the_final).unwrap().0, ranking[0].seed);
        assert!(the_final.players().any(|seed| seed == ranking[1].seed));
        assert!(!ranking[0].is_out && ranking[1..].iter().all(|row| row.is_out));
    }
}

#[test]
fn the_bracket_is_the_usual_one() {
    let mut scoreboard = Scoreboard::new(System::Knockout, vec![Kind::Bot; 8], 2);
    scoreboard.pair_next_round();
    let pairs: Vec<_> = scoreboard.this_round().iter().filter_map(Pairing::both).collect();
    assert_eq!(pairs, [[0, 7], [3, 4], [1, 6], [2, 5]]);
}

#[test]
fn whoever_is_out_ranks_below_those_whose_matches_still_run() {
    let mut scoreboard = Scoreboard::new(System::Knockout, vec![Kind::Bot; 4], 2);
    scoreboard.pair_next_round();
    scoreboard.rounds[0][0].results = vec![Drawn, Drawn];
    let seeds: Vec<usize> = scoreboard.ranking().iter().map(|row| row.seed).collect();
    assert_eq!(seeds, [0, 1, 2, 3]);
}

#[test]
fn a_level_match_goes_to_the_quicker_of_a_kind_and_else_to_the_higher_seed() {
    let bots = [Kind::Bot; 2];
    for (kinds, last_result, times, wanted) in [
        (bots, Drawn, [millis(100), millis(99)], (1, TieBreak::Time)),
        (bots, Drawn, [millis(199), millis(100)], (0, TieBreak::Seed)),
        (bots, Drawn, [MoveTimes::default(), millis(900)], (1, TieBreak::Time)),
        (bots, BothAbsent, [millis(900), millis(0)], (0, TieBreak::Seed)),
        ([Kind::Human, Kind::Bot], Drawn, [millis(900), millis(0)], (0, TieBreak::Seed)),
    ] {
        let scoreboard = Scoreboard::new(System::Knockout, kinds.into(), 2);
        let results = vec![Drawn, last_result];
        let pairing = Pairing { results, times, ..Pairing::new(0, Some(1)) };
        assert_eq!(scoreboard.winner(&pairing), Some((wanted.0, Some(wanted.1))), "{pairing:?}");
    }
}

#[test]
fn level_players_are_ranked_by_opponents_then_wins_then_time_then_seed() {
    let played = |first, second, results: [GameResult; 2], times: [u64; 2]| Pairing {
        results: results.into(),
        times: times.map(millis),
        ..Pairing::new(first, Some(second))
    };
    let mut scoreboard = Scoreboard::new(System::Swiss, vec![Kind::Bot; 7], 2);
    scoreboard.rounds.push(vec![
        played(1, 2, [Drawn, Drawn], [99, 0]),
        played(3, 4, [Drawn, Drawn], [200, 100]),
        played(5, 6, [FirstWon, SecondWon], [500, 500]),
        Pairing::new(0, None),
    ]);
    let ranking = scoreboard.ranking();
    assert_eq!(ranking.iter().map(|row| row.seed).collect::<Vec<_>>(), [5, 6, 1, 2, 4, 3, 0]);
    let (seed, time) = (TieBreak::Seed, TieBreak::Time);
    assert_eq!(
        ranking.iter().filter_map(|row| row.tie_break).collect::<Vec<_>>(),
        [seed, TieBreak::Wins, seed, time, time, TieBreak::Opponents]
    );
}
