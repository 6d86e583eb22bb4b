//! A server process, and connections to it. Every wait is bounded.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::rc::Rc;
use std::sync::{LazyLock, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use rusqlite::Connection;
use serde_json::{Value, json};
use tempfile::TempDir;

/// Far longer than anything takes, so that only a hang meets it.
pub const PATIENCE: Duration = Duration::from_mins(1);

const SERVER: &str = env!("CARGO_BIN_EXE_ttt-server");

/// A home folder with room for one database, which outlives the servers that use it.
#[derive(Clone)]
pub struct Site(Rc<TempDir>);

/// Dropping it kills it.
pub struct Process(Mutex<Child>);

pub struct Server {
    pub address: SocketAddr,
    pub site: Site,
    pub process: Process,
}

pub struct Peer {
    pub socket: BufReader<TcpStream>,
}

impl Site {
    pub fn new() -> Self {
        Self(Rc::new(tempfile::tempdir().unwrap()))
    }

    /// With a database of the first release, and `sql` done to it by hand.
    pub fn of_format_1(sql: &str) -> Self {
        Self::with_database(include_bytes!("format-1.db"), sql)
    }

    pub fn with_database(file: &[u8], sql: &str) -> Self {
        let site = Self::new();
        fs::write(site.file("ttt.db"), file).unwrap();
        site.database().execute_batch(sql).unwrap();
        site
    }

    /// Opens it as the program `sqlite3` does, which lets links break.
    pub fn database(&self) -> Connection {
        let db = Connection::open(self.file("ttt.db")).unwrap();
        db.pragma_update(None, "foreign_keys", false).unwrap();
        db
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.file("log")).unwrap()
    }

    /// The server's command, to be changed before it is started.
    pub fn command(&self, flags: &str) -> Command {
        let mut command = self.program(SERVER);
        command.args(flags.split_whitespace());
        command
    }

    /// A shell's `line`, in which `$server` is the program.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Command {
        let mut shell = self.program("/bin/sh");
        shell.args(["-c", line]).env("server", SERVER);
        shell
    }

    pub fn start(&self, flags: &str) -> Server {
        self.start_by(&mut self.command(flags))
    }

    pub fn start_by(&self, command: &mut Command) -> Server {
        let process = Process::new(self.spawn(command));
        let banner = process.first_line();
        let address =
            banner.strip_prefix("listening on ").unwrap_or_else(|| panic!("{}", self.log()));
        Server { address: address.parse().unwrap(), site: self.clone(), process }
    }

    /// Starts a server, and does not wait until it listens.
    pub fn launch(&self) -> Process {
        Process::new(self.spawn(&mut self.command("")))
    }

    /// Asserts that a server does not start, and returns its status and what it said.
    pub fn fail(&self, flags: &str) -> (i32, String) {
        self.fail_by(&mut self.command(flags))
    }

    pub fn fail_by(&self, command: &mut Command) -> (i32, String) {
        let mut child = self.spawn(command);
        assert_eq!(first_line(&mut child), "");
        (child.wait().unwrap().code().unwrap(), self.log())
    }

    /// Asserts that an operator's command succeeds, and returns what it said.
    #[track_caller]
    pub fn run(&self, command: &str) -> String {
        let mut child = self.spawn(&mut self.command(command));
        let said = first_line(&mut child);
        assert!(child.wait().unwrap().success(), "{}", self.log());
        said
    }

    fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_clear();
        // Without it, Windows has no sockets.
        command.envs(std::env::var_os("SystemRoot").map(|folder| ("SystemRoot", folder)));
        command.env("HOME", self.0.path()).env("LOCALAPPDATA", self.file("AppData/Local"));
        command.envs([("TTT_LISTEN", "127.0.0.1:0"), ("TTT_DB", "ttt.db"), ("TTT_BOT_TIME", "5m")]);
        command
    }

    fn spawn(&self, command: &mut Command) -> Child {
        let log = File::create(self.file("log")).unwrap();
        command.stdout(Stdio::piped()).stderr(log).spawn().unwrap()
    }
}

fn first_line(child: &mut Child) -> String {
    let stdout = BufReader::new(child.stdout.take().unwrap());
    within_patience(|| stdout.lines().next().map(Result::unwrap).unwrap_or_default())
}

/// For what the server does by itself, with no message to wait for.
#[track_caller]
pub fn wait_until(is_so: impl Fn() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < PATIENCE, "it never came about");
        thread::sleep(Duration::from_millis(10));
    }
}

fn within_patience<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, result) = mpsc::channel();
    thread::spawn(move || sender.send(work()));
    result.recv_timeout(PATIENCE).unwrap()
}

impl Server {
    pub fn start(flags: &str) -> Self {
        Site::new().start(flags)
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: rustix::process::Signal) {
        let id = rustix::process::Pid::from_child(&self.process.0.lock().unwrap());
        rustix::process::kill_process(id, signal).unwrap();
    }

    /// Waits for it to exit.
    pub fn status(&self) -> Option<i32> {
        let status = || self.process.0.lock().unwrap().try_wait().unwrap();
        wait_until(|| status().is_some());
        status()?.code()
    }

    /// Kills it, and starts another on the same database.
    pub fn crash(self, flags: &str) -> Self {
        let site = self.site.clone();
        drop(self);
        site.start(flags)
    }

    pub fn connect(&self) -> Peer {
        let socket = TcpStream::connect(self.address).unwrap();
        socket.set_nodelay(true).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        socket.set_write_timeout(Some(PATIENCE)).unwrap();
        Peer { socket: BufReader::new(socket) }
    }

    /// The whole response to an HTTP request.
    pub fn get(&self, path: &str) -> String {
        get(self.connect().socket.into_inner(), path)
    }

    /// Sends `hello` with these fields, and leaves the reply unread.
    pub fn greet(&self, mut fields: Value) -> Peer {
        let mut peer = self.connect();
        fields["protocol"] = fields.get("protocol").cloned().unwrap_or(json!(1));
        peer.send("hello", fields);
        peer
    }

    pub fn guest(&self) -> Peer {
        let mut peer = self.greet(json!({}));
        peer.expect("welcome", json!({}));
        peer
    }

    pub fn member(&self, name: &str) -> Peer {
        let mut peer = self.greet(json!({"name": name, "token": token_of(name)}));
        peer.expect("welcome", json!({}));
        peer
    }

    pub fn person(&self, name: &str) -> Peer {
        let mut peer = self.greet(json!({"name": name, "kind": "human", "token": token_of(name)}));
        peer.expect("welcome", json!({}));
        peer
    }

    /// A bot with a claimed name, which also plays Ultimate.
    pub fn ultimate_member(&self, name: &str) -> Peer {
        let hello = json!({"name": name, "token": token_of(name), "variants": ["ultimate"]});
        let mut peer = self.greet(hello);
        peer.expect("welcome", json!({}));
        peer
    }
}

impl Process {
    pub fn new(child: Child) -> Self {
        Self(Mutex::new(child))
    }

    pub fn first_line(&self) -> String {
        first_line(&mut self.0.lock().unwrap())
    }

    pub fn kill(&self) {
        self.0.lock().unwrap().kill().unwrap();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It may have exited already.
        let _ = self.0.get_mut().map(|child| child.kill().and_then(|()| child.wait()));
    }
}

pub fn get(mut stream: impl Read + Write, path: &str) -> String {
    write!(stream, "GET {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n").unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response
}

pub fn token_of(name: &str) -> String {
    format!("the secret token of {name}")
}

impl Peer {
    pub fn raw(&mut self, bytes: impl AsRef<[u8]>) {
        self.socket.get_mut().write_all(bytes.as_ref()).unwrap();
    }

    pub fn send(&mut self, kind: &str, mut fields: Value) -> &mut Self {
        fields["type"] = kind.into();
        self.raw(format!("{fields}\n"));
        self
    }

    /// The next message, or `None` once the server has closed the connection without a reset.
    pub fn receive(&mut self) -> Option<Value> {
        let message = (&mut self.socket).lines().next()?.unwrap().parse().unwrap();
        check_schema("ServerMessage", &message);
        Some(message)
    }

    /// Asserts that the very next message has this type, and at least these fields.
    #[track_caller]
    pub fn expect(&mut self, kind: &str, mut fields: Value) -> Value {
        fields["type"] = kind.into();
        let message = self.receive().unwrap_or_default();
        assert!(holds(&message, &fields), "wanted {fields}, got {message}");
        message
    }

    #[track_caller]
    pub fn refused(&mut self, code: &str) -> &mut Self {
        self.expect("error", json!({"code": code}));
        self
    }

    /// Asserts that nothing is on its way: replies keep their order, so a pong would come after it.
    #[track_caller]
    pub fn is_quiet(&mut self) {
        self.send("ping", json!({})).expect("pong", json!({}));
    }

    #[track_caller]
    pub fn is_closed(&mut self) {
        assert_eq!(self.receive(), None);
    }

    /// The numbers of the games in the answer to this query.
    #[track_caller]
    pub fn listed_games(&mut self, query: Value) -> Vec<u64> {
        let reply = self.send("games", query).expect("games", json!({}));
        let games = reply["games"].as_array().unwrap();
        games.iter().map(|game| game["game"].as_u64().unwrap()).collect()
    }

    /// The names on the leaderboard, in order.
    #[track_caller]
    pub fn ranked_names(&mut self) -> Vec<String> {
        let reply = self.send("leaderboard", json!({})).expect("leaderboard", json!({}));
        let players = reply["players"].as_array().unwrap();
        players.iter().map(|player| player["name"].as_str().unwrap().to_owned()).collect()
    }

    /// Answers the next message, which must be an invitation.
    #[track_caller]
    pub fn play(&mut self, square: &str) {
        let game = &self.expect("invitation", json!({}))["game"];
        self.send("move", json!({"game": game, "square": square}));
    }
}

/// Starts a game between the two, and returns its number. X's invitation is still unread.
pub fn pair(x: &mut Peer, o: &mut Peer) -> Value {
    x.send("seek", json!({"room": "secret", "me": 1})).expect("waiting", json!({}));
    o.send("seek", json!({"room": "secret"})).expect("start", json!({"me": 2}));
    x.expect("start", json!({"me": 1}))["game"].clone()
}

pub fn play_in_turn(x: &mut Peer, o: &mut Peer, squares: &str) {
    for (ply, square) in squares.split(' ').enumerate() {
        if ply % 2 == 0 { x.play(square) } else { o.play(square) }
    }
}

/// Whether `value` has all that `wanted` has. Later releases may add fields.
pub fn holds(value: &Value, wanted: &Value) -> bool {
    match (value, wanted) {
        (Value::Object(has), Value::Object(wanted)) => {
            wanted.iter().all(|(key, wanted)| has.get(key).is_some_and(|has| holds(has, wanted)))
        }
        (Value::Array(has), Value::Array(wanted)) => {
            has.len() == wanted.len() && has.iter().zip(wanted).all(|(a, b)| holds(a, b))
        }
        _ => value == wanted,
    }
}

#[track_caller]
pub fn check_schema(side: &str, message: &Value) {
    static SCHEMAS: LazyLock<(boon::Schemas, [boon::SchemaIndex; 3])> = LazyLock::new(|| {
        let mut schemas = boon::Schemas::new();
        let mut compiler = boon::Compiler::new();
        let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/protocol.schema.json");
        let schema = fs::read_to_string(file).unwrap().parse().unwrap();
        compiler.add_resource("urn:ttt", schema).unwrap();
        let sides = ["ClientMessage", "ServerMessage", "UltimateMessage"]
            .map(|side| compiler.compile(&format!("urn:ttt#/$defs/{side}"), &mut schemas).unwrap());
        (schemas, sides)
    });
    let (schemas, sides) = &*SCHEMAS;
    let [client, server, ultimate] = *sides;
    let fits = |schema| schemas.validate(message, schema).is_ok();
    let is_valid =
        if side == "ServerMessage" { fits(server) || fits(ultimate) } else { fits(client) };
    assert!(is_valid, "{message} is no {side} of the schema");
}
