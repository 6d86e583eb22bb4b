//! `check`: grades, feedback, folders and `--out`.

use std::fs;
use std::path::PathBuf;

#[cfg(unix)]
use rustix::process::Signal;
use serde_json::{Value, json};

#[cfg(unix)]
use crate::programs::{Tripwire, program};
use crate::support::{Finished, Home};

/// Each row of `check --format json`, cut down to `fields`.
pub fn columns(run: &Finished, fields: &[&str]) -> Value {
    let rows = run.json_lines().remove(0);
    let cut = |row: &Value| fields.iter().map(|&field| row[field].clone()).collect::<Value>();
    rows.as_array().unwrap().iter().map(cut).collect()
}

pub fn read(home: &Home, path: &str) -> String {
    fs::read_to_string(home.path().join(path)).unwrap()
}

#[test]
#[cfg(unix)]
fn the_json_and_the_csv_keep_their_shape() {
    let home = Home::new();
    let mut rows = home.run("check first --format json").with_status(1).json_lines().remove(0);
    assert!(rows[0]["slowest_ms"].take().is_u64());
    let row = json!({
        "player": "first", "file": "first", "verdict": "fail", "score": 63, "positions": 4520,
        "illegal": 0, "missed_wins": 1311, "missed_blocks": 820, "blunders": 1869, "timeouts": 0,
        "crashes": 0, "slowest_ms": null, "error": null, "partial": false, "called_as": null,
        "rubric": "win-and-block", "points": 63.04, "max_points": 100, "can_lose": true, "id": null,
        "late": false, "confined": false,
    });
    assert_eq!(rows, json!([row]));

    home.run("check first --format csv").with_status(1).said(&[
        "player,file,verdict,score,positions,illegal,missed_wins,missed_blocks,blunders,timeouts,\
         crashes,slowest_ms,error,partial,called_as,rubric,points,max_points,can_lose,id,late,\
         confined\nfirst,first,fail,63,4520,0,1311,820,1869,0,0,",
        ",,false,,win-and-block,63.04,100,true,,false,false\n",
    ]);

    let broken = home.run("check cmd:false --format json");
    let why = "it ended with exit status: 1";
    assert_eq!(columns(&broken, &["verdict", "score", "error"]), json!([["error", 0, why]]));
    let row =
        format!("false,cmd:false,error,0,0,0,0,0,0,0,0,0,{why},false,,win-and-block,0,100,,,");
    home.run("check cmd:false --format csv").said(&[&row]);
}

#[test]
fn the_table_says_who_passes_and_why_the_others_do_not() {
    let home = Home::new();
    home.run("check careful perfect").with_status(0).said(&["2 of 2 passed"]);
    let run =
        home.run("check perfect first 'cmd:exit 3'").with_status(1).complained("not confined");
    run.said(&[
        "pass",
        "fail",
        "1,311 missed wins",
        "first empty square",
        "error",
        ": 3",
        "1 of 3 passed",
    ]);
}

#[test]
#[cfg(unix)]
fn one_player_gets_its_feedback_in_its_own_notation() {
    let home = Home::new();
    let bot = program(&home, "swap", "", r#"echo "[${move#* }, ${move% *}]""#);
    let feedback = home.run(&format!("check {bot}")).with_status(1).stdout;
    let (feedback, _slowest) = feedback.split_once("== Slowest move").unwrap();
    insta::assert_snapshot!(feedback.trim_end());
}

#[test]
#[cfg(unix)]
fn one_bad_position_costs_one_position() {
    let home = Home::new();
    let at_centre =
        |what| format!("case $cells in '0,0,0],[0,1,0],[0,0,0'*) {what}; esac; echo $move");
    let crash = program(&home, "crash", "", &at_centre("exit 1"));
    let hang = program(&home, "hang", "", &at_centre("sleep 300"));
    let run = home.run(&format!("check {crash} {hang} --move-time 2s --format json"));
    let fields = ["positions", "illegal", "missed_wins", "crashes", "timeouts"];
    assert_eq!(columns(&run, &fields), json!([[4520, 0, 1311, 1, 0], [4520, 0, 1311, 0, 1]]));
}

#[test]
#[cfg(unix)]
fn asking_ends_at_the_fifth_time_out_or_with_the_budget() {
    let home = Home::new();
    let flood = program(&home, "flood", "", "yes");
    let fields = ["verdict", "score", "positions", "timeouts"];
    let run = home.run(&format!("check {flood} --move-time 50ms --format json")).with_status(1);
    assert_eq!(columns(&run, &fields), json!([["fail", 0, 5, 5]]));
    let run = home.run("check perfect --budget 1ns --format json").with_status(1);
    assert_eq!(columns(&run, &fields), json!([["incomplete", 0, 0, 0]]));
}

#[test]
#[cfg(unix)]
fn a_folder_means_its_submissions_each_under_a_name_of_its_own() {
    let home = Home::new();
    for name in ["class/b/bot", "class/a/bot", "class/zq", "class/zq~", "class/.zq", "class/zq.md"]
    {
        program(&home, name, "", "echo $move");
    }
    std::os::unix::fs::symlink(".", home.path().join("class/again")).unwrap();
    // The second run finds the first one's reports in the folder.
    for _ in 0..2 {
        let run = home.run("check class --out class/out --budget 1ns --format json");
        assert_eq!(
            columns(&run, &["player", "file"]),
            json!([["bot", "class/a/bot"], ["bot-2", "class/b/bot"], ["zq", "class/zq"]])
        );
        run.complained("skipped class/zq~: a backup").complained("class/b/bot is called bot-2");
    }
    let report = read(&home, "class/out/bot-2.txt");
    assert!(report.contains("File:      b/bot\n") && !report.contains("zq"), "{report}");
    assert!(!home.path().join("class/out/bot-2.1.txt").exists());
    home.run("check class ./class/zq --budget 1ns").said(&["a/bot", "b/bot", "0 of 3 passed"]);
}

#[test]
#[cfg(unix)]
fn out_never_overwrites_a_submission() {
    let home = Home::new();
    program(&home, "class/bot.txt", "", "echo $move");
    let before = read(&home, "class/bot.txt");
    home.run("check class --out class --budget 1ns").complained("bot.1.txt");
    assert_eq!(read(&home, "class/bot.txt"), before);
    assert!(read(&home, "class/bot.1.txt").contains("feedback for bot"));
}

#[test]
#[cfg(unix)]
fn strangers_names_and_output_stay_text() {
    let home = Home::new();
    let bot = program(&home, "=1+1\x1b[2J", "", r"printf '\033]0;hi\007\nD4\n'");
    for format in ["table", "csv"] {
        let run = home.run(&format!("check {bot} 'cmd:../../x' --format {format} --out out"));
        assert!(!run.stdout.contains('\x1b') && !run.stderr.contains('\x1b'));
    }
    let names =
        fs::read_dir(home.path().join("out")).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<PathBuf> = names.map(PathBuf::from).collect();
    names.retain(|name| home.path().join("out").join(name).is_file());
    names.sort();
    assert_eq!(
        names,
        [".ttt-reports", "=1+1_[2J.txt", "_._.._x.txt", "grades.csv"].map(PathBuf::from)
    );
    assert!(read(&home, "out/=1+1_[2J.txt").contains(r"\u{1b}]0;hi\u{7}"));
    assert!(read(&home, "out/grades.csv").contains("\n'=1+1"));
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_what_is_finished() {
    let home = Home::new();
    let tripwire = Tripwire::new(&home);
    // Longer files go first.
    let quick = program(&home, "quick", &"#".repeat(99), "echo $move");
    let stuck = program(&home, "stuck", "", Tripwire::THINK);
    let client = home.spawn(&format!(
        "check {quick} {stuck} perfect --jobs 1 --move-time 5m --out out --format json"
    ));
    tripwire.wait();
    client.signal(Signal::INT);
    let run = client.finish().with_status(1).complained("partial");
    assert_eq!(
        columns(&run, &["verdict", "positions", "partial"]),
        json!([["fail", 4520, false], ["incomplete", 0, true], ["incomplete", 0, true]])
    );
    assert!(read(&home, "out/stuck.txt").contains("partial"));
}
