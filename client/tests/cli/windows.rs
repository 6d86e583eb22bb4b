//! What only Windows has.

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use crate::homework::{FIRST, home_of};
use crate::support::{Client, Home};

/// The client stands in for a program that is there, and fails as an interpreter.
fn put_broken_program(home: &Home, path: &str) -> PathBuf {
    let path = home.path().join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::copy(env!("CARGO_BIN_EXE_ttt-client"), &path).unwrap();
    path
}

#[test]
#[ignore = "needs python3"]
fn python_is_found_behind_the_stub_for_the_store() {
    let home = home_of(&[("bot.py", "while input(): print('B2')")]);
    let stubs = put_broken_program(&home, "stubs/python.exe").with_file_name("");
    let asked = Command::new("python").args(["-c", "import sys; print(sys.prefix)"]).output();
    let real = PathBuf::from(str::from_utf8(&asked.unwrap().stdout).unwrap().trim());
    fs::copy(real.join("python.exe"), stubs.join("py.exe")).unwrap();

    let mut check = home.command(["check", "bot.py", "--budget", "200ms"]);
    check.env("PATH", std::env::join_paths([&stubs, &real]).unwrap()).env("PYTHONHOME", real);
    Client::spawn(&mut check).finish().said(&["}' | py bot.py"]);
}

#[test]
fn racket_is_looked_for_where_its_installer_puts_it() {
    let home = home_of(&[("ada.rkt", "(define (ada-player board me) '(0 0))")]);
    let check = || {
        let mut check = home.command(["check", "ada.rkt"]);
        check.env("ProgramFiles", home.path()).env("PATH", "").env_remove("TTT_RACKET");
        Client::spawn(&mut check).finish().with_status(1)
    };
    check().complained("install it from racket-lang.org");
    put_broken_program(&home, "Racket/Racket.exe");
    check().complained(r"\Racket\Racket.exe does not start");
}

#[test]
#[ignore = "needs python3"]
fn a_player_may_be_named_as_windows_names_files() {
    let home = home_of(&[
        ("hw/a=b.py", FIRST),
        ("hw/bo.py", FIRST),
        ("program.py", "while input(): print('A3', flush=True)"),
        ("my bot.bat", "@python program.py"),
    ]);
    let with_drive = format!("{}:play", home.path().join(r"hw\bo.py").display());
    for player in [&with_drive, r"hw\a=b.py", r"new=.\hw\bo.py", r".\my bot.bat"] {
        Client::spawn(&mut home.command(["analyse", "--ask", player])).finish().said(&["plays A3"]);
    }
    home.run("check hw/*.py --budget 1ns").said(&["a=b", "bo", "of 2 passed"]);
}

#[test]
fn an_exe_is_a_program_also_without_its_extension() {
    let home = Home::new();
    put_broken_program(&home, "bot.exe");
    for player in ["bot.exe", "./bot", "cmd:./bot.exe"] {
        let run = home.run(&format!("match {player} first")).with_status(1);
        run.complained("it ended with exit code: 2");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_bot_for_codingame_that_does_not_flush_is_told_to() {
    let home = home_of(&[("bot.py", "for line in open(0): print('1 1')")]);
    home.run("match 'codingame:cmd:python bot.py' first --move-time 1ms").complained("must flush");
}

#[test]
#[ignore = "needs python3"]
fn a_folder_may_be_completed_by_tab_in_windows_powershell() {
    let home = home_of(&[("Lab 3/ada.py", FIRST)]);
    let check = |line: &str| Client::spawn(home.command(["check"]).raw_arg(line)).finish();
    check(r#"--budget 1ns ".\Lab 3\""#).said(&["feedback for ada"]);
    check(r#"".\Lab 3\" --budget 1ns"#).with_status(2).complained("leave it out");
}

/// .NET begins so. Wine drops such a write, so only Windows itself can fail this.
#[test]
#[ignore = "needs python3"]
fn a_write_of_no_bytes_is_not_the_end_of_the_output() {
    let bot = "import _winapi, time\nwhile input():\n \
        _winapi.WriteFile(_winapi.GetStdHandle(_winapi.STD_OUTPUT_HANDLE), b'')\n \
        time.sleep(0.05); print('B2')";
    home_of(&[("bot.py", bot)]).run("analyse --ask bot.py").said(&["bot plays B2"]);
}

#[test]
fn a_report_that_is_open_in_excel_costs_no_grades() {
    const FILE_SHARE_READ: u32 = 1;
    let home = Home::new();
    home.run("check first --out out");
    let grades = home.path().join("out/grades.csv");
    let _shown = File::options().write(true).share_mode(FILE_SHARE_READ).open(grades).unwrap();
    home.run("check perfect --out out").with_status(0).complained("grades.1.csv");
    assert!(home.read("out/grades.1.csv").contains("perfect"));
}

#[test]
fn the_token_for_an_ipv6_address_is_a_file_of_its_own() {
    let server = crate::server::TestServer::start("");
    let home = Home::new();
    let port = server.address.port();
    // This is loopback too. The token is made whether or not the system can connect so.
    home.run(&format!("--bot --vs first --server [::ffff:127.0.0.1]:{port}"));
    assert_eq!(home.read(&format!("AppData/ttt/tokens/__ffff_127.0.0.1-{port}")).len(), 44);
}
