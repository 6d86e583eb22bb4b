//! `--rubric`, `--side`, and whether a player can be beaten.

use serde_json::json;

use crate::grading::columns;
use crate::homework::{fixture, home_of};
use crate::languages::home_with;
use crate::support::Home;

#[test]
fn the_rubric_decides_the_points_and_the_verdict() {
    let fields = ["verdict", "points", "max_points", "score", "can_lose"];
    for (options, rows) in [
        ("", json!([["fail", 63.04, 100, 63, true], ["pass", 100, 100, 100, false]])),
        (
            "--rubric minimax",
            json!([["fail", 36.57, 100, 36, true], ["pass", 100, 100, 100, false]]),
        ),
        (
            "--rubric valid=2.5",
            json!([["pass", 2.5, 2.5, 100, true], ["pass", 2.5, 2.5, 100, false]]),
        ),
        (
            "--rubric never-loses=4 --side O",
            json!([["fail", 0, 4, 0, true], ["pass", 4, 4, 100, false]]),
        ),
    ] {
        let run = Home::new().run(&format!("check first perfect {options} --format json"));
        assert_eq!(columns(&run, &fields), rows, "{options}");
    }
    Home::new().run("check first --rubric style=5").with_status(2).complained("never-loses");
}

#[test]
fn under_any_rubric_the_feedback_says_whether_it_can_be_beaten() {
    let home = Home::new();
    home.run("check first").said(&["Can it be beaten?", "Yes", "X A3", "X A1", "goes wrong"]);
    home.run("check perfect --rubric valid=1").said(&["nobody can beat it"]);
    home.run("check perfect --budget 1ns").said(&["That is unknown"]);
}

#[test]
#[ignore = "needs python3"]
fn a_search_gets_its_minute_and_its_rubric_or_the_teacher_is_told_of_them() {
    let search = fixture("tictactoe.py");
    let home =
        home_of(&[("cs50.py", search.clone()), ("other.py", search.replace("minimax", "ai"))]);
    for (arguments, time) in [
        ("cs50.py", "1m"),
        ("cs50.py --move-time 3s", "3s"),
        ("other.py", "10s"),
        ("other.py --rubric minimax", "1m"),
    ] {
        home.run(&format!("check {arguments} --budget 1ns")).said(&[&format!("within {time} ")]);
    }
    home.run("check other.py --format json").with_status(1).complained("--rubric minimax");
}

#[test]
fn source_in_another_language_is_named_and_needs_no_racket() {
    let java = "import java.util.*;\npublic class Player {}\n";
    let home = home_with(&[("a.java", java), ("b.rkt", java), ("c", "#include <stdio.h>\n")]);
    let mut check = home.command(["check", "a.java", "b.rkt", "c", "--format", "csv"]);
    let run = crate::support::Client::spawn(check.env("PATH", "/none")).finish().with_status(1);
    run.said(&["a.java: it is Java", "a program", "b.rkt: it is Java", "c: it is C,"]);
}
