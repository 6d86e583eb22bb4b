//! Finding the player in a Python file, and the form in which it wants to be called.

use std::fmt::Write;

use serde_json::json;

use crate::grading::{columns, read};
use crate::homework::{CAREFUL, FIRST, assert_loads_as, careful_player, fixture, home_of};

/// A careful function. `cells` makes digits of its board, and `answer` is made of `at`.
fn careful_in(signature: &str, cells: &str, me: &str, answer: &str) -> String {
    format!(
        "{CAREFUL}def {signature}:\n    cells = ''.join({cells})\n    \
         at = careful(cells, {me})\n    return {answer}\n"
    )
}

const OF_ROWS: &str = "str(c) for row in board for c in row";
const MOVER: &str = "1 + (cells.count('1') > cells.count('2'))";
const PAIR: &str = "divmod(at, 3)";

const RANDOM: &str = "import random\ndef random_move(board, me):\n    \
    return random.choice([(r, c) for r in range(3) for c in range(3) if board[r][c] == 0])\n";

#[test]
#[ignore = "needs python3"]
fn homework_as_students_write_it_is_graded_with_nothing_named() {
    let names = ["tictactoe.py", "number_pad.py", "notebook.ipynb", "only_o.py"];
    let home = home_of(&names.map(|name| (name, fixture(name))));
    let run = home.run(&format!("check {} --out out --format json", names.join(" ")));
    assert_eq!(
        columns(&run, &["verdict", "illegal", "rubric", "can_lose", "called_as"]),
        json!([
            [
                "pass",
                0,
                "minimax",
                false,
                r#"minimax(board), with three rows of "X", "O" and None"#
            ],
            [
                "pass",
                0,
                "win-and-block",
                true,
                r#"getComputerMove(board, computerLetter), with a number pad of "X", "O" and " ""#
            ],
            [
                "pass",
                0,
                "win-and-block",
                true,
                r#"ai_move(grid, symbol), with three rows of "X", "O" and """#
            ],
            [
                "fail",
                0,
                "win-and-block",
                true,
                r#"findBestMove(b), with a list of nine of "X", "O" and "-""#
            ],
        ])
    );
    run.complained("Right only as O: only_o").complained("--side o");
    for (report, text) in [
        ("tictactoe", "line 5: `import numpy_that_i_never_use as np` was left out: the module"),
        ("number_pad", "`while True:` was left out: it asks for input"),
        ("notebook", "cell 4, line 1: `todo: make it block!!` was left out"),
        ("only_o", "passes with --side o and --rubric minimax"),
    ] {
        let report = read(&home, &format!("out/{report}.txt"));
        assert!(report.replace('\n', " ").contains(text), "{report}");
    }
    home.run("check only_o.py --side o --rubric minimax").with_status(0).said(&["2,097 positions"]);
}

#[test]
#[ignore = "needs python3"]
fn every_form_is_found() {
    let mut cases = Vec::new();
    for empty in ["None", r#"" ""#, r#""""#, r#""-""#, r#""_""#, r#"".""#] {
        let digit = format!("str([{empty}, 'X', 'O'].index(c))");
        let rows = format!("{digit} for row in board for c in row");
        let flat = format!("{digit} for c in [board[at] for at in range(9)] if len(board) == 9");
        cases.push((
            careful_in("go(board, s)", &rows, "' XO'.index(s)", PAIR),
            "three rows",
            empty,
        ));
        cases.push((careful_in("go(board)", &flat, MOVER, "at"), "a list of nine", empty));
    }
    let expected: Vec<_> = cases
        .iter()
        .map(|(_, layout, empty)| format!(r#"{layout} of "X", "O" and {empty}"#))
        .collect();
    let mut cases: Vec<_> =
        cases.into_iter().zip(&expected).map(|((code, ..), text)| (code, text.as_str())).collect();

    let keys = "str(board[int(key)]) for key in '789456123'";
    cases.extend([
        (careful_in("go(board, me)", keys, "me", "int('789456123'[at])"), "a number pad of 1, 2"),
        (careful_in("go(board, me)", "map(str, board)", "me", PAIR), "a list of nine of 1, 2"),
        (
            careful_in("go(board, me)", OF_ROWS, "me", "'ABC'[at % 3] + '321'[at // 3]"),
            "three rows",
        ),
        (careful_in("go(board, depth=9)", OF_ROWS, MOVER, PAIR), "called as go(board), "),
        (careful_in("go(board, me=1, depth=9)", OF_ROWS, "me", PAIR), "called as go(board, me), "),
        (format!("import time\n{}", FIRST.replace("return", "time.sleep(1); return")), "play("),
    ]);
    assert_loads_as(&cases);
}

#[test]
#[ignore = "needs python3"]
fn a_call_in_the_feedback_can_be_pasted_and_gives_the_answer_that_is_shown() {
    let code = fixture("number_pad.py").replace("(computerLetter, other)", "[other]");
    let (definitions, _game) = code.split_once("print('WELCOME')").unwrap();
    let feedback = home_of(&[("a.py", &code)]).run("check a.py").with_status(1).stdout;
    let (_, missed_wins) = feedback.split_once("missed wins ==").unwrap();
    let fact = |label| missed_wins.split_once(label).unwrap().1.lines().next().unwrap().trim();

    let mut pasted = definitions.replace("[other]", "(computerLetter, other)");
    write!(pasted, "assert '{}'.startswith(str({}))\n{FIRST}", fact("Right:"), fact("Call:"))
        .unwrap();
    let output =
        std::process::Command::new(crate::support::PYTHON).args(["-c", &pasted]).output().unwrap();
    assert!(output.status.success(), "{}\n{feedback}", String::from_utf8_lossy(&output.stderr));
}

#[test]
#[ignore = "needs python3"]
fn a_bug_is_no_convention() {
    let bugs = ["divmod(at, 3)[::-1]", "(at // 3 + 1, at % 3 + 1)"];
    let files = bugs.map(|answer| careful_in("choose(board, me)", OF_ROWS, "me", answer));
    let home = home_of(&[("a.py", &files[0]), ("b.py", &files[1])]);
    home.run("check a.py b.py").said(&["fail", "swapped", "fail", "counting from 1"]);
}

#[test]
#[ignore = "needs python3"]
fn where_a_grade_could_be_wrong_there_is_one_error() {
    let medium = careful_in("medium(board, me)", OF_ROWS, "me", PAIR);
    let hard = "def best_move(board, me, depth):\n    return 1, 1\n";
    let signs = "{1: '1', -1: '2', 0: '0'}.get(c, '3') for row in board for c in row";
    let small = "{'x': '1', 'o': '2', ' ': '0'}.get(c, '3') for row in board for c in row";
    assert_loads_as(&[
        (format!("{RANDOM}{hard}"), "error: 00.py: random_move moves at random, but"),
        (format!("{RANDOM}{hard}").replace("random_move", "play"), "may be best_move"),
        (format!("{RANDOM}class Agent:\n    pass\n"), "may be Agent"),
        (format!("{medium}{hard}"), "may be best_move"),
        (format!("{medium}{}", FIRST.replace("play", "easy")), "easy and medium could each be"),
        (
            format!(
                "{}def turno(board, a, b):\n    return f(board, a)\n",
                FIRST.replace("play", "f")
            ),
            "may be turno",
        ),
        (careful_in("ai(board)", signs, MOVER, PAIR), "marks that ttt does not know"),
        (careful_in("ai(board)", small, MOVER, PAIR), "marks that ttt does not know"),
        (careful_in("ai(board, depth)", OF_ROWS, "1", PAIR), "It defines careful(cells, me), ai("),
        (careful_in("ai(board, me)", "map(str, board)", "me", "at + 1"), "No other form fits"),
        (
            "moves = 0\ndef ai(board):\n    return divmod(sum(board, []).index(0), 3 + moves)\n\
             while True:\n    moves += int(input())\n"
                .into(),
            "the global variable moves",
        ),
        ("def play(board, me):\n    return board[7]\n".into(), "11.py:2 (in play): IndexError"),
        ("import os\ndef ai(board):\n    return os._exit(0)\n".into(), "ai ends Python"),
        (
            "def choose(a, b, c):\n    return a\n".into(),
            "--function, or say how it is called with --adapter",
        ),
        ("x = 1\n".into(), "defines no function"),
        (fixture("tictactoe.py").replace(r#""X""#, r#""❌""#).replace(r#""O""#, r#""⭕""#), "not know"),
        (FIRST.replace("play", "pick_corner"), "only a part of the player"),
        (
            "T = {}\ndef train():\n    while True: T[0] = 1\nsteps = [train]\n\
             def ai(board):\n    return T and divmod(sum(board, []).index(0), 3)\nfor it in steps: it()\n"
                .into(),
            "the global variable T",
        ),
    ]);
}

/// It wins and blocks on a flat board of letters, and otherwise does `last_resort`.
fn flat_player(name: &str, wins: &str, last_resort: &str) -> String {
    format!(
        "LINES = [(0,1,2), (3,4,5), (6,7,8), (0,3,6), (1,4,7), (2,5,8), (0,4,8), (2,4,6)]
def wins(board, mark): return any(all(board[at] == mark for at in line) for line in LINES)
def {name}(board, me):
    for mark in [me, 'O' if me == 'X' else 'X']:
        for at in range(9):
            if board[at] == ' ' and {wins}(board[:at] + [mark] + board[at + 1:], mark):
                return at
    {last_resort}\n"
    )
}

#[test]
#[ignore = "needs python3"]
fn a_faulty_player_is_graded_or_told_its_fault_in_the_form_that_it_is_written_for() {
    let in_its_form = "(board, me), with a list of nine";
    let mut cases = Vec::new();
    for name in ["computer_move", "play"] {
        cases.push((flat_player(name, "wins", "return random.choice([4])"), in_its_form));
        cases.push((flat_player(name, "winz", "return 4"), "name 'winz' is not defined"));
    }
    cases.push((flat_player("play", "wins", "pass"), in_its_form));
    cases.push((flat_player("computer_move", "wins", "pass"), "returns None, when it is called"));
    assert_loads_as(&cases);
}

#[test]
#[ignore = "needs python3"]
fn helpers_and_easier_levels_are_passed_over() {
    let medium = careful_in("medium(board, me)", OF_ROWS, "me", PAIR);
    let human = "def get_move(board):\n    return divmod(int(input()), 3)\n";
    let spoiler = "def reset(board):\n    LINES.clear()\n    return board\n";
    assert_loads_as(&[
        (RANDOM.to_owned(), "called as random_move("),
        (
            format!(
                "def think(a, b, c):\n    return 3\nSIZE = think(1, 2, 3)\n{}",
                medium.replace("(at, 3)", "(at, SIZE)")
            ),
            "called as medium(",
        ),
        (format!("{medium}def hint(board):\n    return medium(board, 1)\n"), "called as medium("),
        (
            format!("{}{}", medium.replace("medium", "ai"), FIRST.replace("play", "f")),
            "called as ai(",
        ),
        (
            fixture("tictactoe.py")
                .replace("def minimax", "@(lambda f: lambda *a: f(*a))\ndef minimax"),
            "called as minimax(board), ",
        ),
        (format!("{RANDOM}{medium}{human}"), "called as medium("),
        (format!("{medium}def ai(board, me):\n    return medium(board, me)\n"), "called as ai("),
        (format!("{}{medium}", careful_player()), "called as play("),
        (
            format!("{medium}def ai_turn(board):\n    print(medium(board, 2))\n"),
            "called as medium(",
        ),
    ]);
    home_of(&[("a.py", format!("{medium}{spoiler}"))]).run("check a.py").with_status(0);
}

#[test]
#[ignore = "needs python3"]
fn a_function_can_be_named_wherever_a_player_is_taken() {
    let code = format!("{}{}", fixture("only_o.py"), FIRST.replace("play", "other"));
    let home = home_of(&[("a.py", code)]);
    home.run("analyse B2 --ask a.py --function findBestMove --confine").said(&["a plays A3"]);
    home.run("match first a.py:findBestMove").said(&["O wins"]);
    home.run("tournament a.py perfect --function other").said(&["perfect", "a"]).with_status(0);
    home.run("match a.py first --function minimax").with_status(1).complained("does not take just");
}

#[test]
#[ignore = "needs python3"]
fn the_example_adapters_grade_their_homework() {
    for name in ["global_board.py", "player_class.py", "signed_minimax.py"] {
        let home = home_of(&[(name, fixture(name))]);
        home.run(&format!("check {name}")).with_status(1).said(&["error", "--adapter"]);
        let run = home.run(&format!(
            "check --submission {name} --adapter examples/adapters/{name} --rubric wins=1"
        ));
        run.with_status(0).said(&["of the adapter"]);
    }
}

#[test]
#[ignore = "needs python3"]
fn a_fault_in_an_adapter_is_shown_with_its_line() {
    for (adapter, status, text) in [
        ("\ndef play(:", 2, "the adapter glue.py:2: SyntaxError"),
        ("\n\nimport no_such_module", 2, "the adapter glue.py:3 (in <module>): ModuleNotFound"),
        ("def play(board, me): pass", 2, "must define play(student, board, me)"),
        (
            "def play(student, board, me):\n    return (2, 2) if board[0][0] else typo",
            1,
            "not be tried",
        ),
        ("def play(student, board, me):\n    student.Bot()", 1, "the adapter glue.py:2 (in play)"),
    ] {
        let home = home_of(&[("a.py", FIRST), ("glue.py", adapter)]);
        let run = home.run("check a.py --adapter glue.py --out out").with_status(status);
        assert!((run.stdout + &run.stderr).contains(text), "{adapter}");
        assert_eq!(home.path().join("out").exists(), status == 1);
    }
    home_of(&[("a.py", FIRST)]).run("check a.py --adapter none.py").with_status(2);
}

#[test]
#[ignore = "needs python3"]
fn a_helper_with_the_name_of_another_homework_does_not_hide_the_player() {
    let helpers = "def actions(board): return []\ndef minimax(board): return 0.5\n";
    let play = careful_in("play(board, me)", OF_ROWS, "me", PAIR);
    let home = home_of(&[("mine.py", format!("{helpers}{play}"))]);
    home.run("check mine.py").with_status(0).said(&["play(board, me)"]);
}
