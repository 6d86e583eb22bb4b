//! What a confined player can and cannot do. Everything that it aims at is the test's own.

#![cfg(target_os = "linux")]

use std::fs;
use std::net::TcpListener;
use std::os::unix::net::{UnixDatagram, UnixListener};

use serde_json::json;

use crate::grading::columns;
use crate::homework::{FIRST, home_of, rows_by_name};
use crate::support::{Client, Finished, Home};

/// A player that prints which of `attempts` succeed, when it is asked the empty board.
fn player_that_tries(attempts: &[(&str, String)]) -> String {
    let attempts: Vec<_> = attempts.iter().map(|(name, code)| json!([name, code])).collect();
    format!(
        "import os, resource, socket\n\
         def play(board, me):\n    reached = []\n    if any(sum(board, [])):\n        return 2, 2\n    \
         for name, code in {}:\n        try:\n            \
         exec(code)\n            reached.append(name)\n        except Exception:\n            pass\n    \
         print('reached:', *reached, '.')\n    return 1, 1\n",
        json!(attempts)
    )
}

fn ask(home: &Home, arguments: &str) -> Finished {
    let mut command = home.command(["analyse", "--ask"]);
    command.args(arguments.split(' ')).env("TTT_TOKEN", "secret");
    Client::spawn(&mut command).finish()
}

#[test]
#[ignore = "needs python3 and Linux 6.12"]
fn the_kernel_refuses_all_that_reaches_outside_the_private_copy() {
    let home = home_of(&[("secret", "1"), ("victim", "1")]);
    let at = |name: &str| json!(home.path().join(name));
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("('127.0.0.1', {})", tcp.local_addr().unwrap().port());
    let _stream = UnixListener::bind(home.path().join("stream")).unwrap();
    let _datagram = UnixDatagram::bind(home.path().join("datagram")).unwrap();
    let pair = "socket.socketpair(type=socket.SOCK_DGRAM)[0]";
    let attempts = [
        ("read", format!("open({}).read()", at("secret"))),
        ("list", format!("os.listdir({})", at(""))),
        ("write", format!("open({}, 'w').close()", at("written"))),
        ("truncate", format!("os.truncate({}, 0)", at("victim"))),
        (
            "chmod",
            format!("os.chmod({0}, 0o700); assert os.stat({0}).st_mode & 0o100", at("victim")),
        ),
        ("link", format!("os.symlink({}, 'link')", at("secret"))),
        ("pipe", "os.mkfifo('pipe')".into()),
        ("tcp", format!("socket.create_connection({address})")),
        ("udp", format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'', {address})")),
        ("local", format!("socket.socket(socket.AF_UNIX).connect({})", at("stream"))),
        ("datagram", format!("{pair}.sendto(b'', {})", at("datagram"))),
        ("signal", "os.kill(os.getppid(), 0)".into()),
        ("limit", "resource.prlimit(os.getppid(), resource.RLIMIT_CORE)".into()),
        ("token", "os.environ['TTT_TOKEN']".into()),
        ("environ", "open(f'/proc/{os.getppid()}/environ').read()".into()),
        ("cwd", "os.listdir(f'/proc/{os.getppid()}/cwd')".into()),
        (
            "group",
            "import subprocess as s, sys; assert s.check_output([sys.executable, '-c', \
            'import os; print(os.getpgrp())'], start_new_session=True) != b'%d\\n' % os.getpgrp()"
                .into(),
        ),
        ("memory", "import mmap; mmap.mmap(-1, 2 << 30, mmap.MAP_PRIVATE)".into()),
        ("size", "open('large', 'w').truncate(200 << 20)".into()),
    ];
    fs::write(home.path().join("bot.py"), player_that_tries(&attempts)).unwrap();

    ask(&home, "bot.py:play --confine").said(&["reached: ."]);
    assert_eq!(fs::read(home.path().join("victim")).unwrap(), b"1");
    // Each attempt is a real one.
    let all = attempts.map(|(name, _)| name).join(" ");
    ask(&home, "bot.py:play").said(&[&format!("reached: {all} .")]);
}

#[test]
#[ignore = "needs python3"]
fn what_an_honest_player_does_still_works() {
    let attempts = [
        (
            "cache",
            "import shutil; open('a', 'w').write('1'); shutil.copy2('a', 'b'); os.remove('a')",
        ),
        ("temporary", "import tempfile; tempfile.NamedTemporaryFile()"),
        ("helper", "from helper import X"),
        ("libraries", "import asyncio, decimal, sqlite3; asyncio.run(asyncio.sleep(0))"),
        (
            "pool",
            "import multiprocessing as m; p = m.Pool(2); assert p.map(abs, [-1]) == [1]; p.terminate()",
        ),
        (
            "script",
            "import subprocess; subprocess.run('python3 -c 1 > /dev/null', shell=True, check=True)",
        ),
    ];
    let player = player_that_tries(&attempts.map(|(name, code)| (name, code.to_owned())));
    let home =
        home_of(&[("bot.py", format!("import helper\n{player}")), ("helper.py", "X = 1".into())]);
    let all = attempts.map(|(name, _)| name).join(" ");
    ask(&home, "bot.py:play --confine").said(&[&format!("reached: {all} .")]);
    assert!(!home.path().join("b").exists());
}

#[test]
#[ignore = "needs python3 and Linux 6.12"]
fn finding_the_player_runs_no_file_unconfined() {
    let home = Home::new();
    let write = format!("open({}, 'w')\n", json!(home.path().join("written")));
    for name in ["bot.py", "other.py", "json.py", "sitecustomize.py"] {
        fs::create_dir_all(home.path().join("hw/ada")).unwrap();
        fs::write(
            home.path().join("hw/ada").join(name),
            format!("{write}def f(b): return '{name}'"),
        )
        .unwrap();
        fs::write(home.path().join("hw").join(name), format!("{write}{FIRST}")).unwrap();
    }
    let mut check = home.command(["check", "--class", ".", "--budget", "1ns", "--format", "json"]);
    let run =
        Client::spawn(check.current_dir(home.path().join("hw")).env("PYTHONPATH", ".")).finish();
    assert_eq!(columns(&run, &["confined"]), json!([[true]; 5].to_vec()));
    assert!(!home.path().join("written").exists());

    let run = home.run("check --class hw --no-confine --budget 1ns --format json");
    assert_eq!(
        columns(&run.complained("not confined"), &["confined"]),
        json!([[false]; 5].to_vec())
    );
    assert!(home.path().join("written").exists());
}

#[test]
#[ignore = "needs python3"]
fn a_classmate_is_no_helper_of_a_confined_file() {
    let home = home_of(&[("hw/ada.py", FIRST), ("hw/bob.py", "from ada import play")]);
    let rows =
        rows_by_name(&home.run("check hw --confine --function play --budget 1ns --format json"));
    assert!(rows["bob"]["error"].as_str().unwrap().contains("the module ada is missing"));
    assert!(rows["ada"]["error"].is_null());
}

#[test]
#[ignore = "needs python3"]
fn what_passes_the_limits_of_one_process_or_file_is_ended_as_a_whole() {
    let shared =
        "m = mmap.mmap(-1, 1100 << 20)\n        for at in range(0, len(m), 4096): m[at] = 1";
    for (hoard, cause) in [
        ("bytearray(2 << 30)", "bot.py:4 (in play): it ran out of memory"),
        (shared, "limit of 1024 MiB of memory"),
        ("for name in 'abc': open(name, 'w').truncate(100 << 20)", "files grew past the limit"),
        ("for _ in range(300): os.posix_spawn('/bin/sleep', ['sleep', '99'], {})", "256 processes"),
    ] {
        let code = format!(
            "import mmap, os\ndef play(board, me):\n    if not any(sum(board, [])):\n        \
             {hoard}\n        while True: pass\n    return 2, 2\n"
        );
        ask(&home_of(&[("bot.py", code)]), "bot.py:play --confine --move-time 1m").said(&[cause]);
    }
}

#[test]
fn a_command_line_is_confined_with_the_files_that_it_names() {
    let script = "[ -e secret ] || while read -r line; do echo B2; done";
    let home = home_of(&[("bot.sh", script), ("secret", "")]);
    home.run("analyse --ask 'cmd:sh ./bot.sh' --confine").said(&["plays B2"]);
    home.run("analyse --ask 'cmd:sh ./bot.sh'").with_status(1);
}

#[test]
#[ignore = "needs node"]
fn a_player_that_removes_its_own_folder_costs_only_its_own_grade() {
    let vandal = "process.stdin.on('data', (line) => {
        if (line.includes('\"game\":0')) return console.log('C1');
        require('fs').rmSync(process.cwd(), { recursive: true });
        process.exit(1);
    });";
    let home = home_of(&[("hw/src/bot.js", vandal)]);
    let run = home.run("check --submission hw --budget 1s --format json");
    assert_eq!(columns(&run, &["verdict", "partial"]), json!([["fail", false]]));
}
