//! However the client ends, it does end, and no player outlives it.

use std::io::{self, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process};

use crate::programs::{Tripwire, program};
use crate::server::TestServer;
use crate::support::{Client, Home, PATIENCE};

const COMMANDS: [&str; 4] =
    ["match BOT first", "analyse --ask BOT", "check BOT --budget 1ms", "tournament BOT first"];

#[test]
fn a_signal_ends_a_programs_whole_process_group() {
    let signals = [
        (Signal::INT, Some(1)),
        (Signal::TERM, Some(1)),
        (Signal::HUP, Some(1)),
        (Signal::KILL, None),
    ];
    for command in COMMANDS {
        for (signal, status) in signals {
            let home = Home::new();
            let tripwire = Tripwire::new(&home);
            program(&home, "bot", "", Tripwire::THINK);
            let command = command.replace("BOT", "'cmd:./bot; :'").replace("1ms", "5m");
            let client = home.spawn(&format!("{command} --move-time 5m"));
            tripwire.wait();
            client.signal(signal);
            assert_eq!(client.finish().status, status, "{command}, {signal:?}");
            tripwire.wait();
        }
    }
}

#[test]
fn under_nohup_a_hangup_stops_nothing() {
    let home = Home::new();
    let bot = program(&home, "bot", "", "kill -s HUP $PPID; echo $move");
    let mut nohup = Command::new("nohup");
    nohup.args([env!("CARGO_BIN_EXE_ttt-client"), "match", &bot, "first", "--games", "9"]);
    Client::spawn(nohup.current_dir(home.path())).finish().with_status(0).said(&["bot won 9"]);
}

#[test]
fn at_an_orderly_end_a_program_may_save_what_it_has_learned() {
    let server = TestServer::start("");
    let on_server = format!("--bot BOT --vs first --server {}", server.address);
    for command in COMMANDS.into_iter().chain([on_server.as_str()]) {
        let home = Home::new();
        program(&home, "bot", "", "echo $move");
        // Its last words are more than a pipe holds, and then it does not end.
        let learner = "'cmd:./bot; yes | head -c 200000; : > learned; sleep 300'";
        home.run(&command.replace("BOT", learner));
        assert!(fs::exists(home.path().join("learned")).unwrap(), "{command}");
    }
}

#[test]
fn a_signal_is_heard_although_nobody_reads_the_output() {
    for signal in [Signal::INT, Signal::TERM] {
        let home = Home::new();
        let (mut reader, writer) = io::pipe().unwrap();
        // Its results are one line, which is far longer than a pipe holds.
        let mut command =
            home.command("tournament first first --rounds 5000 --format json".split(' '));
        command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer);
        let mut client = command.spawn().unwrap();
        reader.read_exact(&mut [0]).unwrap();

        kill_process(Pid::from_child(&client), signal).unwrap();
        let (sender, status) = mpsc::channel();
        thread::spawn(move || sender.send(client.wait().unwrap().code()));
        assert_eq!(status.recv_timeout(PATIENCE), Ok(Some(1)));
    }
}
