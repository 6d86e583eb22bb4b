//! How fast `check` and `tournament` are: `cargo bench -p ttt-client [-- CLASS_FOLDER]`. It needs
//! racket and python3.

use std::ffi::OsStr;
use std::io::{self, BufRead, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Result, ensure};
use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const POSITIONS: u32 = 4520;
const HOMEWORK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/homework");
const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/class");

fn main() -> Result<()> {
    let argument = env::args().skip(1).find(|argument| argument != "--bench");
    if argument.as_deref() == Some("--play") {
        io::stdin().lock().split(b'\n').for_each(|_| println!("B2"));
        return Ok(());
    }
    let scratch = tempfile::tempdir()?;
    asking(scratch.path())?;
    starting(scratch.path())?;
    python_classes(scratch.path())?;

    let class = argument.unwrap_or_else(|| EXAMPLES.into());
    let graded = run("check", &class, &[])?;
    println!("A class of {}: {:.1?}", graded.grades()?.len(), graded.time);

    growing(scratch.path())?;
    endless_recursion(scratch.path())?;
    playing_off(scratch.path())
}

/// These players do not think, so all that they take beyond starting is the cost of asking.
fn asking(scratch: &Path) -> Result<()> {
    fs::write(scratch.join("idle.rkt"), "(define (idle-player board me) '(1 1))")?;
    fs::write(scratch.join("idle.py"), "def play(board, me):\n    return 1, 1\n")?;
    let this = env::current_exe()?;
    let program = format!("cmd:{} --play", shell_words::quote(&this.to_string_lossy()));
    let python = format!("{}/idle.py", scratch.display());
    let players = [
        ("a program", &program, "--no-confine"),
        ("a Python function", &python, "--no-confine"),
        ("a confined Python function", &python, "--confine"),
        ("a Scheme function", &format!("{}/idle.rkt", scratch.display()), "--no-confine"),
    ];
    for (kind, player, confinement) in players {
        println!("Asking {kind}: {:.0?} a position", median(|| cost(player, confinement))?);
    }
    Ok(())
}

fn median(measure: impl Fn() -> Result<Duration>) -> Result<Duration> {
    let mut times = (0..7).map(|_| measure()).collect::<Result<Vec<_>>>()?;
    times.sort_unstable();
    Ok(times[times.len() / 2])
}

/// A whole run in which nothing is asked: copying, confining, loading and finding the function.
fn starting(scratch: &Path) -> Result<()> {
    let endless = "def ai(board, me):\n    return divmod(sum(board, []).index(0), 3)\n\
        while True:\n    print(ai([[0] * 3] * 3, 1))\n";
    fs::write(scratch.join("endless_game.py"), endless)?;
    let files = ["tictactoe.py", "number_pad.py", "only_o.py", "notebook.ipynb"];
    let files = files.map(|name| Path::new(HOMEWORK).join(name));
    for file in files.into_iter().chain([scratch.join("endless_game.py")]) {
        let time = median(|| {
            let options = [&*file.to_string_lossy(), "--budget", "1ns"];
            let started = run("check", "--submission", &options)?;
            let row = &started.grades()?[0];
            ensure!(row["called_as"].is_string() && row["confined"] == true, "{row}");
            Ok(started.time)
        })?;
        println!("Starting {}: {time:.2?}", file.file_name().unwrap_or_default().display());
    }
    Ok(())
}

/// Each student has a player whose game starts on import, and a file to run it with.
fn python_classes(scratch: &Path) -> Result<()> {
    let player = fs::read(format!("{HOMEWORK}/number_pad.py"))?;
    for students in [30, 300] {
        let download = scratch.join(format!("canvas-{students}.zip"));
        let mut archive = ZipWriter::new(fs::File::create(&download)?);
        for id in 1000..1000 + students {
            for (name, content) in [("game.py", &player[..]), ("run.py", b"import game\n")] {
                archive.start_file(
                    format!("student_{id}_9{id}_{name}"),
                    SimpleFileOptions::default(),
                )?;
                archive.write_all(content)?;
            }
        }
        archive.finish()?;
        let graded = run("check", &download, &[])?;
        let passed = graded.grades()?.iter().filter(|row| row["verdict"] == "pass").count();
        ensure!(passed == students, "only {passed} passed");
        let Run { time, peak_kib, .. } = graded;
        println!("{students} Python students: {time:.1?}, at most {} MiB in all", peak_kib / 1024);
    }
    Ok(())
}

/// Counts the positions that fit in a budget, which leaves out the start and all its jitter.
fn cost(player: &str, confinement: &str) -> Result<Duration> {
    let mut budget = Duration::from_millis(400);
    loop {
        let options = [confinement, "--budget", &format!("{}ns", budget.as_nanos())];
        let grades = run("check", player, &options)?.grades()?;
        let asked = u32::try_from(grades[0]["positions"].as_u64().unwrap_or(0))?;
        ensure!(asked > 0, "{}", grades[0]);
        if asked < POSITIONS {
            return Ok(budget / asked);
        }
        budget = budget * 2 / 3;
    }
}

fn growing(scratch: &Path) -> Result<()> {
    for players in [10, 100] {
        let class = scratch.join(players.to_string());
        fs::create_dir(&class)?;
        for number in 0..players {
            fs::copy(format!("{EXAMPLES}/ada.rkt"), class.join(format!("{number}.rkt")))?;
        }
        let graded = run("check", &class, &[])?;
        ensure!(
            graded.grades()?.iter().all(|row| row["verdict"] == "pass"),
            "not every copy passed"
        );
        let Run { time, peak_kib, .. } = graded;
        println!("{players} Scheme players: {time:.1?}, at most {} MiB in all", peak_kib / 1024);
    }
    Ok(())
}

fn endless_recursion(scratch: &Path) -> Result<()> {
    let file = scratch.join("endless.rkt");
    fs::write(&file, "(define (endless-player board me) (+ 1 (endless-player board me)))")?;
    let Run { time, peak_kib, .. } = run("check", &file, &[])?;
    println!("Endless recursion in Scheme: {time:.1?}, at most {} MiB", peak_kib / 1024);
    Ok(())
}

/// Each program notes its start, and then plays at random, so that few games are alike.
fn playing_off(scratch: &Path) -> Result<()> {
    const PROGRAM: &str = "\
import json, pathlib, random, sys
with open(pathlib.Path(__file__).parent / '.starts', 'a') as starts:
    starts.write('.')
for line in sys.stdin:
    cells = sum(json.loads(line)['board'], [])
    print(divmod(random.choice([at for at in range(9) if cells[at] == 0]), 3))
";
    for players in [100, 300] {
        let class = scratch.join(format!("programs-{players}"));
        fs::create_dir(&class)?;
        for number in 0..players {
            fs::write(class.join(format!("{number}.py")), PROGRAM)?;
        }
        let out = scratch.join(format!("playoff-{players}"));
        let options = ["--openings", "--out", &out.to_string_lossy()];
        let Run { time, peak_kib, .. } = run("tournament", &class, &options)?;
        println!(
            "A play-off of {players} programs: {time:.1?}, {} starts, at most {} MiB in all, \
             a page of {} KiB",
            fs::metadata(class.join(".starts"))?.len(),
            peak_kib / 1024,
            fs::metadata(out.join("index.html"))?.len() / 1024,
        );
    }
    Ok(())
}

struct Run {
    time: Duration,
    /// Of the client and its children together.
    peak_kib: u64,
    json: Vec<u8>,
}

impl Run {
    fn grades(&self) -> Result<Vec<Value>> {
        Ok(serde_json::from_slice(&self.json)?)
    }
}

fn run(subcommand: &str, players: impl AsRef<OsStr>, options: &[&str]) -> Result<Run> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ttt-client"));
    command.args([subcommand, "--format", "json"]).arg(players).args(options);
    let began = Instant::now();
    let client = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let pid = client.id().to_string();
    let sampler = thread::spawn(move || {
        let samples = std::iter::from_fn(|| {
            thread::sleep(Duration::from_millis(50));
            resident_kib(&pid)
        });
        samples.max().unwrap_or(0)
    });
    let output = client.wait_with_output()?;
    let time = began.elapsed();
    let peak_kib = sampler.join().unwrap_or(0);
    Ok(Run { time, peak_kib, json: output.stdout })
}

/// `None` once the process has ended, or where there is no `/proc`.
fn resident_kib(pid: &str) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let own: u64 = status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()?;
    let children = fs::read_to_string(format!("/proc/{pid}/task/{pid}/children")).ok()?;
    Some(own + children.split_whitespace().filter_map(resident_kib).sum::<u64>())
}
