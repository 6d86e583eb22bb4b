//! Python homework for the tests of finding, loading and grading it.

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::Value;

use crate::languages::home_with;
use crate::support::{Client, Finished, Home, PYTHON};

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

/// `careful(cells, me)` gives the index of a win, else of a block, else of the first empty square.
/// It takes a string of nine digits, so that it is never a player itself.
pub const CAREFUL: &str = "
LINES = ['012', '345', '678', '036', '147', '258', '048', '246']
def careful(cells, me):
    for mark in (me, 3 - me):
        for line in LINES:
            marks = ''.join(cells[int(at)] for at in line)
            if marks.count(str(mark)) == 2 and '0' in marks:
                return int(line[marks.index('0')])
    return cells.rfind('0')
";

/// A player in ttt's own form, which passes.
pub fn careful_player() -> String {
    format!(
        "{CAREFUL}def play(board, me):\n    \
         return divmod(careful(''.join(map(str, sum(board, []))), me), 3)\n"
    )
}

/// A player in ttt's own form, which scores 63.
pub const FIRST: &str = "def play(board, me):\n    return divmod(sum(board, []).index(0), 3)\n";

pub fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{CRATE}/tests/fixtures/homework/{name}")).unwrap()
}

pub fn home_of(files: &[(impl AsRef<str>, impl AsRef<str>)]) -> Home {
    home_with(&files.iter().map(|(name, text)| (name.as_ref(), text.as_ref())).collect::<Vec<_>>())
}

pub fn rows_by_name(run: &Finished) -> BTreeMap<String, Value> {
    let rows = run.json_lines().remove(0).as_array().unwrap().clone();
    rows.into_iter().map(|row| (row["player"].as_str().unwrap().to_owned(), row)).collect()
}

/// Loads each piece of code as a file of its own, and asks it nothing. The `called_as` or else the
/// `error` of each must hold its text.
#[track_caller]
pub fn assert_loads_as(cases: &[(impl AsRef<str>, &str)]) {
    let file = |(number, (code, _)): (usize, &(_, _))| {
        (format!("hw/{number:02}.py"), AsRef::<str>::as_ref(code).to_owned())
    };
    let home = home_of(&cases.iter().enumerate().map(file).collect::<Vec<_>>());
    let rows = rows_by_name(&home.run("check hw --budget 1ns --format json"));
    assert_eq!(rows.len(), cases.len());
    for (row, (code, expected)) in rows.values().zip(cases) {
        let said = match (row["called_as"].as_str(), row["error"].as_str()) {
            (_, Some(error)) => format!("error: {error}"),
            (called_as, None) => format!("called as {}", called_as.unwrap()),
        };
        assert!(said.contains(expected), "{}\n{said}\nlacks {expected:?}", code.as_ref());
    }
}

#[test]
#[ignore = "needs python3"]
fn the_python_host_passes_its_own_tests() {
    let mut python = Command::new(PYTHON);
    python.args(["-B", "-m", "unittest", "discover", &format!("{CRATE}/tests/python")]);
    python.env("PYTHONPATH", format!("{CRATE}/src/player/python"));
    let run = Client::spawn(&mut python).finish().with_status(0);
    assert!(!run.stderr.contains("Ran 0 tests"));
}
