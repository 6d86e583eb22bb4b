//! A Python file's top-level code: what is left out, and what the player cannot do without.

use std::fs;

use serde_json::json;

use crate::grading::columns;
use crate::homework::{FIRST, assert_loads_as, careful_player, fixture, home_of};

#[test]
#[ignore = "needs python3"]
fn what_the_player_does_not_need_is_left_out_and_listed() {
    let catch_all =
        "while True:\n    try:\n        input()\n    except BaseException:\n        pass\n";
    let left_out = [
        ("import os, no_such_gui\n", "the module no_such_gui is missing on this computer"),
        ("from no_such_gui import *\n", "no_such_gui is missing"),
        (catch_all, "asks for input"),
        ("while 1:\n    try:\n        input()\n    finally:\n        continue\n", "asks for input"),
        (
            "import contextlib\nwhile 2:\n    with contextlib.suppress(BaseException): input()\n",
            "asks",
        ),
        ("import unittest\nunittest.main()\n", "ends the program"),
        ("window = Tk()\n", "opens a window"),
        ("assert play([[0] * 3] * 3, 1) == 9\n", "AssertionError"),
        ("import helper\n", "helper.py, line 1: `while True:` was left out"),
        // These come last, since whatever follows one that ran on has less time.
        (
            "while 3:\n    try:\n        play([[0] * 3] * 3, 1)\n    except:\n        pass\n",
            "ran on",
        ),
        ("import sys\nwhile sys.stdin.readline() != 'q': pass\n", "ran on"),
    ];
    let code: String = left_out.iter().map(|(code, _)| *code).collect();
    // What the player needs has ample time, and `unittest` is slow to import on a busy computer.
    let player = careful_player().replace("return divmod", "return os and unittest and divmod");
    let home = home_of(&[("a.py", player + &code), ("helper.py", catch_all.into())]);
    home.run("check a.py:play").with_status(0).said(&left_out.map(|(_, note)| note));
}

#[test]
#[ignore = "needs python3"]
fn a_demonstration_that_only_passes_the_players_constants_around_is_not_needed() {
    let demonstrations = "result(initial_state(), (9, 9)) or print(X)\nwhile True: str(EMPTY)\n";
    assert_loads_as(&[(fixture("tictactoe.py") + demonstrations, "called as minimax")]);
}

#[test]
#[ignore = "needs python3"]
fn slow_code_that_the_player_needs_runs_to_its_end() {
    let think = "import time\nORDER = []\ndef think():\n    end = time.monotonic() + 0.5\n    \
        while time.monotonic() < end: print('.')\n    return [4]\n";
    let player = "def play(board, me):\n    return divmod(ORDER[0], 3)\n";
    for set_up in [
        "ORDER += think()",
        "found = think()\nORDER.extend(found)",
        "def go(it):\n it += think()\ngo(ORDER)",
    ] {
        let home = home_of(&[("a.py", format!("{think}{player}{set_up}\n"))]);
        home.run("analyse --ask a.py").said(&["a plays B2"]);
    }
}

#[test]
#[ignore = "needs python3"]
fn what_the_player_needs_and_cannot_have_is_an_error_and_no_grade() {
    let using = |expression: &str| FIRST.replace("return", &format!("{expression}\n    return"));
    let missing = "the module no_such_lib is missing on this computer";
    assert_loads_as(&[
        (format!("import no_such_lib as np\n{}", using("np.array")), missing),
        (format!("from no_such_lib import *\n{}", using("array")), missing),
        (using("import no_such_lib"), missing),
        (format!("import no_such_lib\nT = no_such_lib.T\n{}", using("T")), missing),
        (format!("import no_such_lib\n{}", using("try: no_such_lib\n    except: pass")), missing),
        (format!("AI = input()\n{}", using("AI")), "needs line 1, which was left out: it asks"),
        (format!("T = {{}}\nT.update(open('t.json'))\n{}", using("T")), "FileNotFoundError"),
        (
            format!("T = {{}}\n{}if __name__ == '__main__':\n    T[0] = 1\n", using("T")),
            "it runs only when the file is run by hand",
        ),
        (using("input()"), "08.py:2 (in play): it asks for input"),
    ]);

    // Here it shows only with the last position of all.
    let late = format!("import no_such_lib\n{}", using("any(sum(board, [])) or no_such_lib"));
    let run = home_of(&[("a.py", late)]).run("check a.py --format json");
    assert_eq!(columns(&run, &["verdict", "positions", "points"]), json!([["error", 0, 0]]));
}

#[test]
#[ignore = "needs python3"]
fn a_file_loads_however_it_was_saved() {
    let code = format!("# Zoë\n{FIRST}").replace('\n', "\r\n");
    let marked = format!("\u{feff}{code}");
    let saved: [Vec<u8>; 4] = [
        code.replace('\n', "").into(),
        code.chars().map(|c| u8::try_from(c).unwrap()).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.into(),
    ];
    let home = home_of(&[("plain.ipynb", format!("%time\n{FIRST}"))]);
    for bytes in saved {
        fs::write(home.path().join("a.py"), bytes).unwrap();
        home.run("analyse --ask a.py").said(&["a plays A3"]);
    }
    home.run("analyse --ask plain.ipynb").said(&["plain plays A3"]);
}

#[test]
#[ignore = "needs python3"]
fn a_broken_notebook_is_told_where() {
    let cell = |source: &str| json!({"cell_type": "code", "source": source});
    let notebook = json!({"cells": [cell(FIRST), cell("\ndef play(board, me:")]}).to_string();
    let home = home_of(&[("a.ipynb", &notebook[..]), ("b.ipynb", &notebook[..40])]);
    home.run("check a.ipynb b.ipynb").said(&["a.ipynb[cell 2]:2: SyntaxError", "is damaged"]);
}
