//! The commands that need no server.

#[cfg(unix)]
use rustix::process::Signal;
use serde_json::json;

use crate::support::Home;

#[test]
fn a_match_prints_each_game_as_json() {
    let run = Home::new().run("match first first --games 2 --json").with_status(0);
    let game = json!({
        "x": "first", "o": "first-2", "winner": 1, "reason": "three_in_a_row",
        "moves": ["A3", "B3", "C3", "A2", "B2", "C2", "A1"],
    });
    assert_eq!(run.json_lines(), [game.clone(), game]);
}

#[test]
fn a_series_ends_with_its_score() {
    let run = Home::new().run("match perfect cunning --games 20").with_status(0);
    run.said(&["Draw", "perfect won 0, cunning won 0, 20 drawn"]);
}

#[test]
fn a_seed_repeats_a_match() {
    let home = Home::new();
    let games = |seed| home.run(&format!("match random random --games 20 --seed {seed}")).stdout;
    assert_eq!(games(1), games(1));
    assert_ne!(games(1), games(2));
}

#[test]
fn a_human_is_told_why_and_asked_again() {
    let client = Home::new().spawn("match human first").types("d4\nb2\r\n\nB2\nhelp\n a 1 \n3c\n");
    let told = ["\"d4\" is not a square", "B2 is taken", "`resign`", "[X]", "X wins"];
    assert!(!client.finish().with_status(0).said(&told).stdout.contains('\x1b'));
}

#[test]
fn a_human_is_kept_out_of_the_json() {
    let run = Home::new().spawn("match human first --json").types("d4\nb2\n").finish();
    assert_eq!(run.complained("X to move").json_lines()[0]["moves"], json!(["B2", "A3"]));
}

#[test]
#[cfg(unix)]
fn a_closed_pipe_changes_no_status() {
    for (args, status) in [
        ("match first first", 0),
        ("check perfect", 0),
        ("check first", 1),
        ("tournament first cmd:true", 1),
    ] {
        let home = Home::new();
        let (_, unread) = std::io::pipe().unwrap();
        let run = home.command(args.split(' ')).stdout(unread).output().unwrap();
        assert_eq!(run.status.code(), Some(status), "{args}");
    }
}

#[test]
fn end_of_input_resigns_and_ends_a_series() {
    let run = Home::new().spawn("match human human --games 9").types("b2\n").finish();
    run.with_status(0).said(&["O resigned", "human won 1, human-2 won 0"]);
}

#[test]
#[cfg(unix)]
fn a_signal_stops_a_match() {
    let home = Home::new();
    let mut client = home.spawn("match first first --delay 1h");
    client.says("A  B  C");
    client.signal(Signal::TERM);
    client.exit().with_status(1).complained("stopped");
}

#[test]
fn an_analysis_gives_each_squares_worth() {
    let home = Home::new();
    let analysis = json!({
        "board": [[0, 0, 1], [1, 0, 0], [0, 2, 0]], "turn": 2, "winner": null, "over": false,
        "squares": {"A3": "loss", "B3": "loss", "B2": "draw", "C2": "loss", "A1": "loss", "C1": "loss"},
    });
    assert_eq!(home.run("analyse C3 B1 A2 --json").json_lines(), [analysis]);
    home.run("analyse C3 B1 A2 --ask first").said(&["draw  B2", "first plays A3, a loss"]);
    let mut asked = home.run("analyse --ask first --json").json_lines()[0]["answer"].take();
    assert!(asked["time_ms"].take().is_number());
    let answer =
        json!({"player": "first", "square": "A3", "error": null, "time_ms": null, "output": ""});
    assert_eq!(asked, answer);

    let over = &home.run("analyse a1 b1 a2 b2 a3 --json").json_lines()[0];
    assert_eq!(
        [&over["turn"], &over["winner"], &over["over"]],
        [&json!(null), &json!(1), &json!(true)]
    );
}

#[test]
fn wrong_usage_names_the_remedy() {
    let home = Home::new();
    for (args, remedy) in [
        ("match prefect random", "perfect"),
        ("match first first --delay 5", "unit"),
        ("analyse d4", "such as B2"),
        ("analyse b2 b2", "B2 is taken"),
        ("analyse --ask human", "--human"),
    ] {
        home.run(args).with_status(2).complained(remedy);
    }
}

#[test]
fn shells_get_completions() {
    Home::new().run("completions bash").with_status(0).said(&["analyse"]);
}
