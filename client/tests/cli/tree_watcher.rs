//! Tells when a player has begun to think, and then when all of its processes have ended.

use std::io::{self, Read};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use crate::support::{Home, PATIENCE};

pub struct TreeWatcher(Receiver<()>);

impl TreeWatcher {
    /// Writes `stuck.py`, a program that starts a process at its first move and waits for that.
    /// The process holds a connection to the watcher for as long as it lives.
    pub fn new(home: &Home) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let hold =
            format!("import socket; socket.create_connection(('127.0.0.1', {port})).recv(1)");
        let program = format!(
            "import subprocess, sys\ninput()\nprint('B2')\ninput()\n\
             subprocess.run([sys.executable, '-c', {hold:?}])\n"
        );
        home.write("stuck.py", &program);

        let (sender, events) = mpsc::channel();
        thread::spawn(move || {
            let (mut socket, _) = listener.accept().unwrap();
            sender.send(()).unwrap();
            // Windows resets the connection of a killed process, and Unix closes it.
            let _: io::Result<_> = socket.read_to_end(&mut Vec::new());
            sender.send(())
        });
        Self(events)
    }

    #[track_caller]
    pub fn wait(&self) {
        self.0.recv_timeout(PATIENCE).unwrap();
    }
}
