//! What the text of a Python file shows, without running it.

use std::path::{Path, PathBuf};

use crate::player::text;

/// Far more than any homework has.
const MOST_NEIGHBOURS: usize = 100;

/// What speaks for a file being a program, which reads invitations, rather than a file of functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProgramSigns {
    /// It has functions, and if it reads input, that is from a person.
    None,
    /// It has no functions, so it is a program or nothing.
    NoFunctions,
    /// It reads input as a game for people seldom does.
    Some,
    /// It reads lines of JSON, and takes the board from them.
    All,
}

impl ProgramSigns {
    /// A helper may do the reading for it.
    pub fn of(file: &Path) -> Self {
        if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ipynb")) {
            return Self::None;
        }
        let own = code_of(file);
        let helpers: String = imported_neighbours(file).iter().map(|it| code_of(it)).collect();
        match Self::in_code(&own) {
            Self::All => Self::All,
            _ if matches!(Self::in_code(&helpers), Self::Some | Self::All) => Self::Some,
            signs => signs,
        }
    }

    fn in_code(code: &str) -> Self {
        let has = |signs: &[&str]| signs.iter().any(|sign| code.contains(sign));
        let reads_a_stream = has(&["stdin", "fileinput", "open(0", "os.read(0"]);
        let reads = reads_a_stream || has(&["input(", "iter(input"]);
        let parses = has(&["loads(", "literal_eval("]);
        let names_the_board = has(&["\"board\"", "'board'"]);
        let cuts_lines_up = has(&["\"[[", "'[[", "findall(", "while input(", "iter(input"]);
        if reads && parses && names_the_board {
            Self::All
        } else if reads_a_stream || (reads && (parses || names_the_board || cuts_lines_up)) {
            Self::Some
        } else if has(&["def ", "lambda"]) {
            Self::None
        } else {
            Self::NoFunctions
        }
    }
}

/// The `.py` files beside `file` that it imports, directly or through each other.
pub fn imported_neighbours(file: &Path) -> Vec<PathBuf> {
    let mut found = vec![file.to_owned()];
    let mut read = 0;
    while read < found.len().min(MOST_NEIGHBOURS) {
        for module in imported_modules(&code_of(&found[read])) {
            let neighbour = file.with_file_name(format!("{module}.py"));
            if neighbour.is_file() && !found.contains(&neighbour) {
                found.push(neighbour);
            }
        }
        read += 1;
    }
    found.split_off(1)
}

/// Less the lines that are comments.
fn code_of(file: &Path) -> String {
    let text = text::skim_all(file);
    text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with('#')).collect()
}

/// The words of each line that imports. Those that name no module name no file either.
fn imported_modules(code: &str) -> impl Iterator<Item = &str> {
    // In a notebook, each line is a string of JSON.
    let statements = code.split(['\n', ';', '"']).map(str::trim_start);
    let imported = statements.filter_map(|statement| match statement.strip_prefix("from ") {
        Some(rest) => Some(rest.split_once(" import")?.0),
        None => statement.strip_prefix("import "),
    });
    let words = imported.flat_map(|names| names.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_is_told_from_a_game_for_people() {
        for (code, signs) in [
            ("def f(): 1\nprint(json.loads(input())['board'])", ProgramSigns::All),
            ("def f(): 1\nfor line in sys.stdin: print('B2')", ProgramSigns::Some),
            ("def f(): 1\ncells = input().split('[[')", ProgramSigns::Some),
            ("while True: print(input('Move? '))", ProgramSigns::NoFunctions),
            ("def f(board): 1\nmove = int(input('Your move? '))", ProgramSigns::None),
            ("def f(board): 1\nBOOK = json.loads(text)['board']", ProgramSigns::None),
        ] {
            assert_eq!(ProgramSigns::in_code(code), signs, "{code}");
        }
    }

    #[test]
    fn imports_are_found_in_scripts_and_in_notebooks() {
        let code = "import a, b\n  from c import d\nx = 1; import e\n\"from f import *\\n\",";
        assert_eq!(imported_modules(code).collect::<Vec<_>>(), ["a", "b", "c", "e", "f"]);
    }
}
