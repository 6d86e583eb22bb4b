//! Asking a person for a move, in `match` and in line mode alike.

use std::io::{self, IsTerminal};

use ttt_protocol::{Board, Square};

use super::{BOLD, say, show};

const HELP: &str = "Type a square as its column and row, such as B2 for the centre. \
    `resign` gives up the game, and `quit` also leaves.";

/// What a person means to do on their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Play(Square),
    Resign,
    Quit,
}

/// Shows a question, and on a terminal leaves the cursor behind it.
pub fn ask(question: &str) -> io::Result<()> {
    let end = if is_interactive() { ' ' } else { '\n' };
    show(&format!("{BOLD}{question}{BOLD:#}{end}"))
}

/// Whether a person types as the game goes, rather than a script having typed ahead.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal()
}

/// What `line` means on `board`, where `None` is the end of input. If it is no wish, this says why.
pub fn interpret(line: Option<&str>, board: Board) -> io::Result<Option<Wish>> {
    let Some(line) = line else { return Ok(Some(Wish::Quit)) };
    let reply = match line.to_lowercase().as_str() {
        "" => return Ok(None),
        "resign" => return Ok(Some(Wish::Resign)),
        "quit" | "exit" | "q" => return Ok(Some(Wish::Quit)),
        "help" | "?" => HELP.to_owned(),
        _ => match line.parse().map(|square| (square, board.play(square))) {
            Ok((square, Ok(_))) => return Ok(Some(Wish::Play(square))),
            Ok((_, Err(illegal))) => illegal.to_string(),
            Err(no_square) => no_square.to_string(),
        },
    };
    say(reply).map(|()| None)
}
