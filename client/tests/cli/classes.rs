//! `--class` and `--submission`: downloads, students, and the way back to the gradebook.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{MAIN_SEPARATOR, Path};

use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::grading::{columns, read};
use crate::homework::{CAREFUL, FIRST, careful_player, fixture, home_of, rows_by_name};
use crate::support::{Client, Home, keys};

const ANY_EMPTY: &str = "random.choice([at for at in range(9) if not sum(board, [])[at]])";
const PROGRAM: &[u8] = b"#!/bin/sh\nwhile read -r line; do echo C1; done\n";

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Changes bytes of the archive's last entry, at this distance into its record in the directory.
fn with_last_entry(mut archive: Vec<u8>, offset: usize, bytes: &[u8]) -> Vec<u8> {
    let record = archive.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap();
    archive[record + offset..][..bytes.len()].copy_from_slice(bytes);
    archive
}

fn encrypted(archive: Vec<u8>) -> Vec<u8> {
    with_last_entry(archive, 8, &[1])
}

pub fn home_with_download(archive: &[u8]) -> Home {
    let home = Home::new();
    fs::write(home.path().join("hw.zip"), archive).unwrap();
    home
}

#[test]
#[ignore = "needs python3"]
fn a_canvas_download_becomes_grades_feedback_and_a_gradebook_file() {
    let player = careful_player().replace(CAREFUL, "from helpers import careful\n");
    let home = home_with_download(&zipped(&[
        ("ruizana_4821_90011_bot.py", FIRST.as_bytes()),
        ("ruizana_4821_90017_bot-1.py", player.as_bytes()),
        ("ruizana_4821_90018_helpers-2.py", CAREFUL.as_bytes()),
        ("ruizana_4821_90019_runner.py", b"import pygame, bot\npygame.init()\n"),
        (
            "nu\u{301}n\u{303}ez_LATE_77_90020_all.zip",
            &zipped(&[("hw/my bot.py", FIRST.as_bytes())]),
        ),
        ("=okoye_5150_90021_report.pdf", b"%PDF-1.7\n"),
        ("__MACOSX/._ruizana_4821_90017_bot-1.py", b"\0"),
    ]));
    let run = home.run("check --class hw.zip --rubric valid=1,wins=4 --out out --format json");
    let file = |name| Path::new("hw.zip").join(name);
    assert_eq!(
        columns(&run, &["player", "id", "late", "verdict", "file"]),
        json!([
            ["=okoye", "5150", false, "error", file("=okoye_5150_90021_report.pdf")],
            ["núñez", "77", true, "fail", file("núñez_LATE_77_90020_all.zip")],
            ["ruizana", "4821", false, "pass", file("ruizana_4821_90017_bot-1.py")],
        ])
    );
    assert_eq!(
        read(&home, "out/canvas.csv"),
        "\u{feff}Student,ID,Section,Tic-tac-toe\n'=okoye,5150,,0\nnúñez,77,,2.77\nruizana,4821,,5\n"
    );
    assert!(read(&home, "out/=okoye.txt").contains("handed in: report.pdf"));
    assert!(
        read(&home, "out/núñez.txt").contains(&format!("File:      hw{MAIN_SEPARATOR}my bot.py\n"))
    );

    let run = home.run("tournament hw.zip perfect").with_status(0);
    run.said(&["perfect", "ruizana", "núñez", "Did not load", "=okoye: there is no"]);
    let results = home.run("tournament hw.zip perfect --format json").json_lines().remove(0);
    assert_eq!(keys(&results["excluded"][0]), "error file player");
}

#[test]
#[ignore = "needs python3"]
fn the_player_is_found_among_a_students_other_files() {
    let careful = careful_player();
    let with_book = format!("from lib.book import BOOK\nopen('data.txt')\n{FIRST}    BOOK\n");
    let helper = FIRST.replace("play", "lowest");
    let uses_helper =
        "from helper import lowest\ndef ai(board, me):\n    return lowest(board, me)\n";
    let home = home_of(&[
        ("hw/a/src/bot.py", &with_book[..]),
        ("hw/a/src/data.txt", ""),
        ("hw/a/lib/book.py", "BOOK = 1"),
        ("hw/a/tests/test_bot.py", &careful),
        ("hw/a/venv/lib/bot.py", &careful),
        ("hw/a/build.sh", "#!/bin/sh\nmake\n"),
        ("hw/b/helper.py", &helper),
        ("hw/b/main.py", uses_helper),
        ("hw/c/bot.py", FIRST),
        ("hw/c/bot copy.py", FIRST),
        ("hw/d/tictactoe.py", &fixture("tictactoe.py")),
        ("hw/d/old/tictactoe.py", "def minimax(board:"),
        ("hw/e/helper.py", &helper),
        ("hw/e/main.py", &uses_helper.replace("me):", "me)")),
        ("hw/f/new.py", &careful),
        ("hw/f/old.py", FIRST),
        ("hw/g/Player.java", "public class Player {}"),
        ("hw/g/gradlew", "#!/bin/sh\nexec java\n"),
        ("hw/h/.gitignore", ""),
        ("hw/i/mine.py", &FIRST.replace("play", "ai")),
        (
            "hw/i/sample.py",
            &format!("import random\n{}", FIRST.replace("sum(board, []).index(0)", ANY_EMPTY)),
        ),
    ]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("../c/bot.py", home.path().join("hw/h/bot.py")).unwrap();
    // The second run finds the first one's reports among the students.
    for _ in 0..2 {
        let rows =
            rows_by_name(&home.run("check --class hw --budget 1ns --out hw/out --format json"));
        let expected = [
            "hw/a/src/bot.py",
            "hw/b/main.py",
            "hw/c/bot copy.py",
            "hw/d/tictactoe.py",
            "main.py:2: SyntaxError",
            "each of new.py, old.py holds a player",
            "Player.java: it is Java",
            "no files were handed in",
            "hw/i/mine.py",
        ];
        assert_eq!(rows.len(), expected.len());
        for (row, expected) in rows.values().zip(expected) {
            let said = row["error"].as_str().or(row["file"].as_str()).unwrap();
            assert!(said.replace('\\', "/").starts_with(expected), "{row}");
        }
    }
}

#[test]
#[ignore = "needs racket and node"]
#[cfg(unix)]
fn scheme_and_programs_are_students_players_too() {
    let scheme = "(define (x-player board me) '(0 0))";
    let home = home_of(&[
        ("hw/Ana Ruiz_55_assignsubmission_file/hw.rkt", scheme),
        ("hw/Ana Ruiz_55_assignsubmission_file/driver.rkt", "(define (stupid-player b me) 1)"),
        ("hw/Ana Ruiz_55_assignsubmission_file/notes.txt", "It was hard."),
        (
            "hw/Bo Li_56_assignsubmission_file_bot.js",
            "process.stdin.on('data', () => console.log('C1'))",
        ),
        ("hw/Cy Wu_57_assignsubmission_file_/bot", str::from_utf8(PROGRAM).unwrap()),
        ("hw/loose.rkt", scheme),
    ]);
    assert_eq!(
        columns(
            &home.run("check --class hw --budget 1ns --format json"),
            &["player", "id", "error"]
        ),
        json!([
            ["Ana Ruiz", "55", null],
            ["Bo Li", "56", null],
            ["Cy Wu", "57", null],
            ["x", null, null]
        ])
    );
}

#[test]
#[cfg(unix)]
fn a_student_earns_nothing_for_what_was_not_asked() {
    // It answers the first position, and then takes too long for the budget.
    let slow = "#!/bin/sh\nwhile read -r line; do\n cells=${line#*'[['}; before=${cells%%0*}; sleep 0.3\n \
        echo $((${#before} / 8)) $((${#before} % 8 / 2))\ndone\n";
    let run = home_of(&[("hw/ada/bot", slow)]).run("check --class hw --budget 200ms --format json");
    let run = run.complained("Too slow for all positions: ada");
    assert_eq!(columns(&run, &["verdict", "positions", "score"]), json!([["incomplete", 1, 0]]));
}

#[test]
fn a_bad_download_is_refused_as_a_whole() {
    let archive = zipped(&[("ada/bot", PROGRAM)]);
    for (bytes, cause) in [
        (archive[..archive.len() - 30].to_vec(), "damaged"),
        (b"<html>Please log in".to_vec(), "no ZIP archive"),
        (encrypted(archive), "encrypted"),
    ] {
        let home = home_with_download(&bytes);
        home.run("check --class hw.zip --out out").with_status(1).complained(cause);
        assert!(!home.path().join("out").exists());
    }
    home_with_download(&zipped(&[])).run("check hw.zip").with_status(2).complained("no players");
    Home::new().run("check --class none.zip").with_status(2);
}

#[test]
#[cfg(unix)]
fn a_students_bad_file_costs_no_other_student_a_grade() {
    let with = |name, content: &[u8]| zipped(&[("ada/bot", PROGRAM), (name, content)]);
    let inner = zipped(&[("bot", PROGRAM)]);
    let deep = (0..30).fold(inner.clone(), |archive, _| zipped(&[("a/in.zip", &archive)]));
    for (archive, cause) in [
        (encrypted(with("bob/bot", PROGRAM)), "bot: it cannot be read"),
        (with_last_entry(with("bob/bot", PROGRAM), 16, &[0; 4]), "bot: it cannot be read"),
        (with_last_entry(with("bob/big", b"0"), 24, &[0, 0, 0, 0x40]), "100 MiB"),
        (with("bob/all.zip", &inner[..20]), "all.zip: it is damaged"),
        (with("bob/all.zip", &encrypted(inner.clone())), "all.zip: it is encrypted"),
        (with("bob/all.zip", &deep), "more than 20 archives"),
        (with(&format!("bob/{}", "n".repeat(300)), b""), "too long"),
    ] {
        let run = home_with_download(&archive).run("check hw.zip --budget 1ns --format json");
        let rows = rows_by_name(&run);
        assert!(rows["ada"]["error"].is_null(), "{}", rows["ada"]);
        assert!(rows["bob"]["error"].as_str().unwrap().contains(cause), "{}", rows["bob"]);
    }
}

#[test]
#[cfg(unix)]
fn an_archive_writes_nothing_outside_its_copy_and_leaves_nothing_behind() {
    let escape = zipped(&[("../escaped", b""), ("..\\escaped", b""), ("bot", PROGRAM)]);
    let home = home_with_download(&zipped(&[
        ("ada/all.zip", &escape),
        ("ada/../../escaped", b""),
        ("ada/../bob/bot", b"spoilt"),
        ("bob/bot", PROGRAM),
    ]));
    let temporary = home.path().join("temporary");
    fs::create_dir(&temporary).unwrap();
    let mut check = home.command(["check", "hw.zip", "--budget", "1ns", "--format", "json"]);
    let run = Client::spawn(check.env("TMPDIR", &temporary)).finish();
    assert_eq!(columns(&run, &["player", "error"]), json!([["ada", null], ["bob", null]]));
    assert_eq!(fs::read_dir(temporary).unwrap().count(), 0);
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 2);
}

#[test]
#[cfg(unix)]
fn a_fault_of_the_computer_writes_no_zeros() {
    let inner = zipped(&[("bot.py", FIRST.as_bytes())]);
    let home = home_with_download(&zipped(&[("ada_1_11_all.zip", &inner)]));
    for (variable, remedy) in [("PATH", "is it installed"), ("TMPDIR", "set TMPDIR")] {
        for format in ["json", "gradescope"] {
            let mut check = home.command(["check", "hw.zip", "--out", "out", "--format", format]);
            let run = Client::spawn(check.env(variable, "/none")).finish();
            assert_eq!(run.with_status(1).complained(remedy).stdout, "");
            assert_eq!(fs::read_dir(home.path().join("out")).unwrap().count(), 0);
        }
    }
}

#[test]
#[ignore = "needs python3"]
fn gradescope_gets_a_result_also_for_a_file_that_does_not_load() {
    let home = home_of(&[("good/bot.py", FIRST), ("bad/bot.py", "def play(<b>")]);
    for (folder, score, first_test, said) in
        [("good", 5, 5, "Can it be beaten?"), ("bad", 0, 0, "bot.py:1: SyntaxError")]
    {
        let options = "--rubric valid=5,never-loses=15 --format gradescope";
        let run = home.run(&format!("check --submission {folder} {options}")).with_status(0);
        let mut results = run.json_lines().remove(0);
        assert!(results["output"].take().as_str().unwrap().contains(said));
        for test in results["tests"].as_array_mut().unwrap() {
            assert!(test["output"].take().is_string());
        }
        let tests = json!([
            {"name": "valid", "score": first_test, "max_score": 5, "output": null},
            {"name": "never-loses", "score": 0, "max_score": 15, "output": null},
        ]);
        assert_eq!(
            results,
            json!({"score": score, "output": null, "output_format": "text",
                   "test_output_format": "text", "tests": tests})
        );
    }
    home.run("check first perfect --format gradescope").with_status(2).complained("--submission");
}
