//! Players in Scheme, Python and JavaScript, run by the real thing.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::json;
use walkdir::WalkDir;

use crate::grading::{columns, read};
use crate::support::{Client, Home};

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

pub fn home_with(files: &[(&str, &str)]) -> Home {
    let home = Home::new();
    let examples = Path::new(CRATE).join("../examples");
    for entry in WalkDir::new(&examples).into_iter().map(Result::unwrap) {
        let copy = home.path().join("examples").join(entry.path().strip_prefix(&examples).unwrap());
        if entry.file_type().is_dir() {
            fs::create_dir(copy).unwrap();
        } else {
            fs::copy(entry.path(), copy).unwrap();
        }
    }
    for (name, text) in files {
        let path = home.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    home
}

#[test]
#[ignore = "needs racket"]
fn the_scheme_loader_passes_its_own_tests() {
    let mut raco = Command::new("raco");
    raco.args(["test", "--direct", &format!("{CRATE}/src/player/scheme/loader/tests")]);
    Client::spawn(&mut raco).finish().with_status(0).said(&["tests passed"]);
}

#[test]
#[ignore = "needs racket"]
fn the_example_class_in_scheme_is_graded() {
    let home = home_with(&[]);
    let run = home.run("check examples/class/ --out feedback --format json").with_status(1);
    assert_eq!(
        columns(&run, &["player", "verdict", "positions", "crashes"]),
        json!([
            ["ada", "pass", 4520, 0],
            ["ben", "fail", 4520, 0],
            ["cleo", "fail", 4520, 0],
            ["dan", "error", 0, 0]
        ])
    );
    let ben = read(&home, "feedback/ben.txt");
    for text in
        ["Beginning Student", "swapped", "(ben-player (list (list", "line 14: (check-expect"]
    {
        assert!(ben.contains(text), "{text:?} is not in:\n{ben}");
    }
    assert!(read(&home, "feedback/dan.txt").contains("dan.scm:3: expected a `)`"));
}

#[test]
#[ignore = "needs racket"]
fn a_scheme_player_is_loaded_again_after_a_loop_or_hoarding() {
    let code = "; Zoë\r(define (hoard all) (hoard (cons (make-vector 1000000) all)))\r\
        (define (zoë b me) (cond [(= me 1) (let spin () (spin))] [else '(0 0)]))\r\
        (define (greedy b me) (hoard '()))";
    let home = home_with(&[("é 1.txt", code)]);
    let run = home.run("tournament 'é 1.txt:zoë' first --rounds 2 --move-time 1s --format json");
    let games = &run.json_lines()[0]["games"];
    assert_eq!(
        [&games[2]["x"], &games[2]["reason"], &games[3]["reason"]],
        ["zoë", "timeout", "illegal_move"]
    );

    let run = home.run("match 'é 1.txt:greedy' first --games 2 --move-time 1m");
    assert_eq!(run.stderr.matches("out of memory").count(), 2, "{}", run.stderr);
}

#[test]
#[ignore = "needs racket"]
fn running_out_of_memory_in_scheme_counts_toward_the_five_time_outs() {
    let code = "(define (hoard all) (hoard (cons (make-vector 1000000) all)))\n\
        (define (ada-player b me) (hoard '()))";
    let run = home_with(&[("ada.rkt", code)]).run("check ada.rkt --move-time 1m --format json");
    assert_eq!(columns(&run, &["positions", "crashes"]), json!([[5, 5]]));
}

#[test]
#[ignore = "needs python3"]
fn the_example_players_play() {
    let home = home_with(&[]);
    let run =
        home.run("check examples/players/centre.py examples/players/careful.py:play --format json");
    let fields = ["player", "verdict", "positions", "illegal"];
    assert_eq!(
        columns(&run, &fields),
        json!([["centre", "fail", 4520, 0], ["careful", "pass", 4520, 0]])
    );
}

#[test]
#[ignore = "needs python3 and racket"]
fn a_mistake_in_python_or_scheme_is_known_by_the_kind_of_value_that_it_returns() {
    // Each row is a likely cause, and what a function with that mistake gives in Python and Scheme.
    let mistakes = [
        ("returning the board", "board", "b"),
        ("printing the move", "print(1, 1)", "(display '(1 1))"),
        ("counting from 1", "(*from_one(board), me)", "(append (from-one b) (list me))"),
        ("counting from 1", "(from_one(board), me)", "(list (from-one b) me)"),
        ("", "[7] * 9", "(make-list 9 7)"),
        ("", "[Row(), Row(), Row()]", "(list 'a 'b 'c)"),
    ];
    let mut python = "class Row:\n    def __index__(self): raise TypeError('as NumPy does')\n\
        def from_one(board):\n    at = sum(board, []).index(0)\n    return at // 3 + 1, at % 3 + 1\n"
        .to_owned();
    let mut scheme = "(define (from-one b) (let ([at (index-of (flatten b) 0)])\n\
        (list (+ (quotient at 3) 1) (+ (remainder at 3) 1))))\n"
        .to_owned();
    for (number, (_, in_python, in_scheme)) in mistakes.iter().enumerate() {
        writeln!(python, "def f{number}(board, me): return {in_python}").unwrap();
        writeln!(scheme, "(define (f{number} b me) {in_scheme})").unwrap();
    }
    let home = home_with(&[("bot.py", &python), ("bot.rkt", &scheme)]);

    for file in ["bot.py", "bot.rkt"] {
        let players: Vec<_> =
            (0..mistakes.len()).map(|number| format!("{file}:f{number}")).collect();
        let table = home.run(&format!("check --side x {}", players.join(" "))).stdout;
        let rows: Vec<_> = table.lines().skip(1).collect();
        for (number, (cause, ..)) in mistakes.iter().enumerate() {
            let (flaws, likely) =
                rows[number].split_once("; likely ").unwrap_or((rows[number], ""));
            assert!(flaws.contains("illegal moves") && likely == *cause, "{table}");
        }
    }
}

#[test]
#[ignore = "needs node"]
fn a_javascript_program_plays() {
    let home = home_with(&[("bot.js", "process.stdin.on('data', () => console.log([1, 1]));")]);
    home.run("analyse --ask bot.js").said(&["bot plays B2"]);
}
