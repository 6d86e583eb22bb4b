//! `compare`.

use serde_json::{Value, json};

#[cfg(unix)]
use crate::programs::program;
use crate::support::{Home, keys};

fn compare(home: &Home, args: &str) -> Value {
    home.run(&format!("compare {args} --seed 1 --json")).with_status(0).json_lines().remove(0)
}

#[test]
fn a_weaker_player_is_shown_its_shortest_losses() {
    let result = compare(&Home::new(), "new=random old=perfect");
    let number = |field: &str| result[field].as_f64().unwrap();
    assert_eq!(
        [&result["players"], &result["verdict"]],
        [&json!(["new", "old"]), &json!("weaker")]
    );
    assert_eq!([&result["games"], &result["wins"]], [200, 0]);
    assert!(number("elo_low") < number("elo") && number("elo") < number("elo_high"));

    let lost = result["lost"].as_array().unwrap();
    assert_eq!(lost.len(), 5);
    assert_eq!(keys(&result), "draws elo elo_high elo_low games losses lost players verdict wins");
    assert_eq!(keys(&lost[0]), "moves o reason x");
    assert!(lost.is_sorted_by_key(|game| game["moves"].as_array().unwrap().len()));
    assert!(lost.windows(2).all(|two| two[0] != two[1]));
}

#[test]
fn the_text_has_each_side_and_a_verdict() {
    Home::new().run("compare perfect cunning --games 19").with_status(0).said(&[
        "perfect against cunning",
        "As X",
        "As O",
        "In all",
        "Difference in Elo: +0 (95% interval: -",
        "It is unclear which is stronger after 20 games.",
    ]);
}

#[test]
#[ignore = "needs python3"]
fn a_seed_repeats_a_run_however_many_jobs_there_are() {
    let home = Home::new();
    home.write("mine.py", "import random\ndef play(board, me, legal): return random.choice(legal)");
    let [alone, together] = [1, 3].map(|jobs| {
        compare(&home, &format!("mine.py random --variant ultimate --games 34 --jobs {jobs}"))
    });
    assert_eq!(alone, together);
}

#[test]
#[cfg(unix)]
fn one_pair_of_games_proves_nothing_however_often_it_is_repeated() {
    let home = Home::new();
    let run = home.run("compare 'quitter=codingame:cmd:read turn' first --games 16 --json");
    let result = run.complained("quitter forfeited 16 games").json_lines().remove(0);
    assert_eq!([&result["elo"], &result["verdict"]], [&Value::Null, &json!("unclear")]);
    assert_eq!(result["lost"].as_array().unwrap().len(), 2);
}

#[test]
#[cfg(unix)]
fn the_pairs_until_a_player_no_longer_loads_are_kept() {
    let home = Home::new();
    let once = program(&home, "once", "mkdir started || exit 3", r#"echo "$move""#);
    let run = home.run(&format!("compare {once} first --games 32 --jobs 1 --json"));
    assert_eq!(run.with_status(1).complained("does not load").json_lines()[0]["games"], 16);
}

#[test]
#[cfg(unix)]
fn a_player_that_does_not_load_is_an_error() {
    Home::new().run("compare first cmd:false").with_status(1).complained("cmd:false does not load");
    for command in ["compare", "match"] {
        let run = Home::new().run(&format!("{command} first codingame:cmd:false"));
        run.with_status(1).complained("codingame:cmd:false does not load");
    }
}
