//! What each operating system does in its own way, tried with programs in Python.

use std::fs;

use serde_json::{Value, json};

use crate::classes::{home_with_download, zipped};
use crate::grading::columns;
use crate::homework::{FIRST, careful_player, home_of};
use crate::support::{Client, Home, PYTHON};
use crate::tree_watcher::TreeWatcher;

/// A home with `bot.py`, a program that runs `on_line` for each line but the warm-up.
/// There `said` is the line as JSON, and `move` the first empty square.
fn home_with_program(on_line: &str) -> Home {
    let program = format!(
        "import json, os, sys, time\n\
         for line in sys.stdin:\n \
         said = json.loads(line)\n \
         move = list(divmod((sum(said['board'], []) + [0]).index(0), 3))\n \
         if said['game'] == 0: print(move); continue\n \
         {on_line}\n"
    );
    home_of(&[("bot.py", program)])
}

#[test]
#[ignore = "needs python3"]
fn a_time_out_ends_all_that_a_player_has_started() {
    let home = Home::new();
    let watcher = TreeWatcher::new(&home);
    // A person keeps the client running after the time-out, in the second game.
    let mut client = home.spawn("match human stuck.py --games 2 --move-time 5s").types("b2\n");
    watcher.wait();
    client.says("O ran out of time");
    watcher.wait();
}

#[test]
#[ignore = "needs python3"]
fn no_process_outlives_a_client_that_is_killed() {
    let home = Home::new();
    let watcher = TreeWatcher::new(&home);
    let client = home.spawn(&format!("match 'cmd:{PYTHON} -u stuck.py' first --move-time 5m"));
    watcher.wait();
    drop(client);
    watcher.wait();
}

#[test]
#[ignore = "needs python3"]
fn debug_output_goes_with_its_move_and_is_never_the_next_one() {
    let home = home_with_program(r"sys.stderr.write('é\n'); print(f'{move}\nD4\n', end='')");
    let answer = home.run("analyse --ask bot.py --json").json_lines()[0]["answer"].take();
    assert!(answer["output"].as_str().unwrap().contains("é\n"), "{answer}");
    home.run("match bot.py first --games 20 --json").played_out(20);
}

#[test]
#[ignore = "needs python3"]
fn a_flood_does_not_hide_the_move() {
    let home =
        home_with_program("print('x' * 10**6, file=sys.stderr); print('y' * 10**6); print('B2')");
    home.run("analyse --ask bot.py").said(&["bot plays B2"]);
}

#[test]
#[ignore = "needs python3"]
fn the_last_words_of_a_program_that_ends_are_heard() {
    let home = home_with_program("print('oops', file=sys.stderr); os._exit(3)");
    let run = home.run("match bot.py first --games 2 --json");
    assert_eq!(run.stderr.matches(": 3, after printing \"oops\"").count(), 2, "{run:?}");
    home_with_program("print(move); os._exit(0)").run("analyse --ask bot.py").said(&["plays A3"]);
}

#[test]
#[ignore = "needs python3"]
fn what_a_program_prints_about_a_result_is_not_its_next_move() {
    let home = home_with_program(
        "if said['type'] == 'game_over': time.sleep(0.05); print('9 9'); open('heard', 'a').write('.')\n \
         else: print(move)",
    );
    home.run("match bot.py random --games 9 --results --json").played_out(9);
    assert_eq!(home.read("heard").len(), 9);
}

#[test]
#[ignore = "needs python3"]
fn a_command_line_may_quote_a_name_and_is_printed_to_be_pasted() {
    let home = home_of(&[("my bot.py", "while input(): print('B2', flush=True)")]);
    let line = format!("{PYTHON} \"my bot.py\"");
    let as_typed = if cfg!(windows) { format!("cmd /c '{line}'") } else { format!("({line})") };
    for flags in ["", "--confine"] {
        let run = home.run(&format!("check 'cmd:{line}' --budget 200ms {flags}"));
        run.said(&["echo '{", &format!("}}' | {as_typed}")]);
    }
    home.run("check 'my bot.py' --budget 200ms").said(&[&format!("}}' | {PYTHON} 'my bot.py'")]);
}

#[test]
fn a_program_for_another_system_is_called_so() {
    let elf = format!("\x7fELF{}", "\0".repeat(60));
    let programs = if cfg!(windows) {
        [("bot", elf.as_str(), "a program for Linux"), ("bot.sh", "#!/bin/sh\n", "a script for")]
    } else {
        [("bot.exe", "MZ\0\0", "a program for Windows"), ("BOT.BAT", "@echo B2", "for Windows")]
    };
    for (name, content, said) in programs {
        let home = home_of(&[(name, content)]);
        for player in [name.to_owned(), format!("codingame:{name}"), format!("{name} --confine")] {
            home.run(&format!("match first {player}")).with_status(1).complained(said);
        }
    }
}

#[test]
#[ignore = "needs python3"]
fn a_download_is_graded_whatever_its_names_and_leaves_nothing_behind() {
    let names = ["Con/bot.py", "ada/v2: final?.py", "bo/aux.py", "cy/old./bot.py", "Zoë 李/é.py"];
    let home = home_with_download(&zipped(&names.map(|name| (name, FIRST.as_bytes()))));
    let temporary = home.path().join("temporary");
    fs::create_dir(&temporary).unwrap();
    let mut check = home.command("check hw.zip --budget 1ns --out out --format json".split(' '));
    let run = Client::spawn(check.env("TMPDIR", &temporary).env("TMP", &temporary)).finish();

    assert_eq!(columns(&run, &["error"]), json!(vec![[()]; names.len()]));
    assert!(home.read("out/Zoë 李.txt").contains("é.py"));
    assert!(home.read(if cfg!(windows) { "out/_Con.txt" } else { "out/Con.txt" }).contains("Con"));
    assert_eq!(fs::read_dir(temporary).unwrap().count(), 0);
}

#[test]
#[ignore = "needs python3"]
#[cfg(not(target_os = "linux"))]
fn one_warning_says_that_nothing_is_confined() {
    let home = home_of(&[("hw/ada/bot.py", FIRST), ("hw/bo/bot.py", FIRST)]);
    for players in ["--class hw", "hw/ada/bot.py hw/bo/bot.py"] {
        let run = home.run(&format!("check {players} --budget 1ns --format json"));
        assert_eq!(columns(&run, &["confined"]), json!([[false], [false]]));
        assert_eq!(run.stderr.matches("whatever you can").count(), 1, "{}", run.stderr);
        assert!(!run.stderr.contains("--confine"), "{}", run.stderr);
    }
}

/// On Windows this is how Python always is.
#[test]
#[ignore = "needs python3"]
fn without_forks_and_timers_the_same_players_are_found() {
    let on_flat_board = "def ai(board):\n    while board[0] not in ' XO': pass\n    \
        return board.index(' ')\n";
    let spoilt_by_a_trial = "asked = []\ndef play(board, me):\n    \
        asked.append(board)\n    return (9, 9) if len(asked) > 2 else (1, 1)\n";
    let home = home_of(&[
        ("hw/a.py", format!("{}while True: pass\n", careful_player())),
        ("hw/b.py", format!("def show(board): return str(board)\n{on_flat_board}")),
        ("hw/c.py", "import os\ndef ai(board):\n    return os._exit(0)\n".to_owned()),
        ("hw/d.py", format!("import time\n{FIRST}while True: time.sleep(1)\n")),
        ("fresh.py", spoilt_by_a_trial.to_owned()),
        (
            "windows/sitecustomize.py",
            "import os, signal\nvars(os).pop('fork', 0), vars(signal).pop('setitimer', 0)".into(),
        ),
    ]);
    let run = |args: &str, path: &str| {
        Client::spawn(home.command(args.split(' ')).env("PYTHONPATH", path)).finish()
    };
    let found = |path| -> Value {
        columns(&run("check hw --budget 1ns --format json", path), &["called_as", "error"])
    };
    let without = found("windows");
    assert_eq!(without, found(""));
    assert!(without[0][1].is_null() && without[3][1].is_null());
    assert!(without[1][0].as_str().unwrap().starts_with("ai("));
    assert!(without[2][1].as_str().unwrap().contains("ai ends Python"), "{without}");
    run("analyse --ask fresh.py", "windows").said(&["fresh plays B2"]);
}
