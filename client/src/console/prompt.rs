//! Asking a person for a move, in `match` and in line mode alike.

use std::io::{self, IsTerminal};

use ttt_protocol::{Board, Square};

use super::output::{BOLD, print, print_line};

const HELP: &str = "Type a square as its column and row, such as B2 for the centre. \
    `resign` gives up the game, and `quit` also leaves.";

/// What a person means to do on their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Play(Square),
    Resign,
    Quit,
}

/// Shows a question, and on a terminal leaves the cursor behind it.
pub fn ask(question: &str) -> io::Result<()> {
    let end = if is_interactive() { ' ' } else { '\n' };
    print(&format!("{BOLD}{question}{BOLD:#}{end}"))
}

/// Whether a person types as the game goes, rather than a script having typed ahead.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal()
}

/// `word` is in lower case.
pub fn means_quit(word: &str) -> bool {
    matches!(word, "quit" | "exit" | "q")
}

/// What `line` means on `board`, where `None` is the end of input. If it means nothing, this says why.
pub fn interpret(line: Option<&str>, board: Board) -> io::Result<Option<Intent>> {
    let Some(line) = line else { return Ok(Some(Intent::Quit)) };
    let reply = match line.to_lowercase().as_str() {
        "" => return Ok(None),
        "resign" => return Ok(Some(Intent::Resign)),
        word if means_quit(word) => return Ok(Some(Intent::Quit)),
        "help" | "?" => HELP.to_owned(),
        _ => match legal_square(line, board) {
            Ok(square) => return Ok(Some(Intent::Play(square))),
            Err(why) => why.to_string(),
        },
    };
    print_line(reply)?;
    Ok(None)
}

fn legal_square(text: &str, board: Board) -> anyhow::Result<Square> {
    let square = text.parse()?;
    board.play(square)?;
    Ok(square)
}
