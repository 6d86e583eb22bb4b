//! Python files, whose grade depends neither on their neighbours nor on the teacher's computer.

use crate::languages::home_with;
use crate::support::Client;

/// Makes a program of a file that has a function `play`.
const AS_PROGRAM: &str = "
if __name__ == '__main__':
    import json
    while True:
        turn = json.loads(input('Board? '))
        print(play(turn['board'], turn['me']))
";

/// Asserts that the last of `files`, as a function and as a program, gets each of `texts` said.
#[track_caller]
fn both_ways(files: &[(&str, &str)], texts: &[&str]) {
    let ((name, code), helpers) = files.split_last().unwrap();
    let code = format!("{code}\n{AS_PROGRAM}");
    let home = home_with(&[helpers, &[(name, &code)]].concat());
    for player in [format!("{name}:play"), (*name).to_owned()] {
        let mut command = home.command(["analyse", "--ask", &player]);
        command.envs([
            ("PYTHONWARNINGS", "error"),
            ("PYTHONIOENCODING", "ascii"),
            ("PYTHONPATH", "."),
        ]);
        let run = Client::spawn(&mut command).finish();
        let said = run.stdout + &run.stderr;
        assert!(texts.iter().all(|text| said.contains(text)), "{player}: {said}");
        assert!(!said.contains(home.path().to_str().unwrap()), "{said}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_classmates_file_hides_no_library_and_own_helpers_load() {
    let code = "import sys; sys.path.insert(0, '.')\n\
        import copy, fractions, helper, json, random, subprocess\n\
        def play(board, me): return copy.copy(random.choice([helper.CENTRE]))";
    let names = ["copy", "fractions", "json", "random", "traceback", "re", "msvcrt", "org"];
    for folder in ["", "class/"] {
        let names = names.map(|name| format!("{folder}{name}.py"));
        let mut files: Vec<_> = names.iter().map(|name| (name.as_str(), "1/0")).collect();
        let [helper, own] = ["helper.py", "ada.py"].map(|name| format!("{folder}{name}"));
        files.extend([(helper.as_str(), "CENTRE: Later | None = 'B2'"), (&own, code)]);
        both_ways(&files, &["ada plays B2"]);
    }
}

#[test]
#[ignore = "needs python3"]
fn what_works_when_the_file_is_run_by_hand_works_here() {
    for code in [
        "import io, os, sys\nos.isatty(sys.stdout.fileno()), sys.stdout.encoding.lower()\n\
         sys.stdout = io.TextIOWrapper(sys.stdout.buffer, line_buffering=True)\n\
         def play(board, me): print('é'); return 1, 1",
        "import pickle\nclass Table: move = 1, 1\n\
         def play(board, me): return pickle.loads(b'c__main__\\nTable\\n)\\x81.').move",
        "import multiprocessing\ndef one(_): return 1\ndef play(board, me):\n \
         with multiprocessing.Pool(2) as pool: return pool.map(one, 'ab')",
        "import multiprocessing\ndef one(_): return 1\ndef play(board, me):\n \
         with multiprocessing.get_context('spawn').Pool(1) as pool: return pool.map(one, 'ab')",
        "import os, sys\nopen(os.path.join(sys.path[0], 'ada.py')).close()\n\
         def play(board, me): return 1, 1",
        "import dataclasses\n@dataclasses.dataclass\nclass At:\n row: int\n\
         def play(board, me): return dataclasses.fields(At)[0].type('1'), 1",
        "import warnings\nwarnings.warn('old')\ndef play(board, me: Later | None): return 1, 1",
        "from dataclasses import astuple, dataclass\n@dataclass\nclass At:\n row: int\n col: int\n\
         def play(board, me): return astuple(At(1, 1))",
    ] {
        both_ways(&[("ada.py", code)], &["ada plays B2"]);
    }
}

#[test]
#[ignore = "needs python3"]
fn an_error_names_the_students_own_file_and_line() {
    let calls = "import helper\ndef play(board, me): return helper.pick()";
    for (helper, texts) in [
        (
            "import random\ndef pick(): return random.choice([])",
            ["helper.py:2 (in pick): Index", ""],
        ),
        ("\n\ndef pick(:", ["helper.py:3: SyntaxError", "Python 3."]),
        (
            "T = open(__file__ + '.pkl')\ndef pick(): T",
            ["helper.py:1 (in <module>): FileNotFound", "'helper.py.pkl'"],
        ),
    ] {
        both_ways(&[("class/helper.py", helper), ("class/ada.py", calls)], &texts);
    }
}

#[test]
#[ignore = "needs python3"]
fn a_helper_that_a_library_hides_is_pointed_out() {
    for code in ["from code import best", "import code\ncode.best()"] {
        both_ways(&[("code.py", "best = print"), ("ada.py", code)], &["a library is called code"]);
    }
}

#[test]
#[ignore = "needs python3"]
fn a_script_for_python3_runs_however_it_was_saved() {
    for start in ["", "\u{feff}"] {
        let code = format!("{start}#!/usr/bin/env python3\r\nwhile input(): print('B2')\r\n");
        home_with(&[("bot", &code)]).run("analyse --ask bot").said(&["bot plays B2"]);
    }
}

#[test]
#[ignore = "needs python3"]
fn a_seed_repeats_a_python_function_even_where_it_draws_from_a_set() {
    let code = "import random, sys\nsys.stdout.reconfigure(encoding='utf-8')\ndef play(board, me):\n \
        free = {'ABC'[i % 3] + '321'[i // 3] for i, m in enumerate(sum(board, [])) if not m}\n \
        return random.choice(list(free))\n";
    let home = home_with(&[("bot.py", code)]);
    let games = |seed| {
        home.run(&format!("match bot.py:play first --games 9 --seed {seed}")).with_status(0).stdout
    };
    assert_eq!(games(1), games(1));
    assert_ne!(games(1), games(2));
}

#[test]
#[ignore = "needs python3"]
fn a_python_function_may_print_fail_or_return_anything() {
    let code = "def loud(board, me):\n    print(9, 9)\n    return 'b2'\n\
        def wrong(board, me):\n    return board[7]\n\
        def whole(board, me):\n    return board\n\
        if __name__ == '__main__':\n    input()\n";
    let home = home_with(&[("bot.py", code), ("json.py", "1/0"), ("broken.py", "\ndef f(:")]);
    let ask = |player: &str| home.run(&format!("analyse --ask {player}"));
    ask("bot.py:loud").said(&["bot plays B2", "9 9"]);
    ask("bot.py:wrong").said(&["bot.py:5 (in wrong): IndexError"]);
    ask("bot.py:whole").said(&["[[0, 0, 0], [0, 0, 0], [0, 0, 0]], which is not a square"]);
    ask("bot.py:missing").with_status(1).complained("no function missing");
    ask("broken.py:f").with_status(1).complained("broken.py:2: SyntaxError");
}

#[test]
#[ignore = "needs python3"]
fn a_python_program_need_not_flush() {
    let home = home_with(&[("bot.py", "while input(): print('B2')")]);
    home.run("analyse --ask bot.py").said(&["bot plays B2"]);
}
