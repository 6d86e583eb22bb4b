//! Asking a person for a move, in `match` and in line mode alike.

use std::io::{self, IsTerminal};

use ttt_protocol::internal::{AnyBoard, AnySquare};

use super::output::{BOLD, print, print_line};
use crate::ultimate_words;

/// What a person means to do on their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Play(AnySquare),
    Resign,
    Quit,
}

/// Shows a question, and on a terminal leaves the cursor behind it.
pub fn ask(question: &str) -> io::Result<()> {
    let end = if is_interactive() { ' ' } else { '\n' };
    print(&format!("{BOLD}{question}{BOLD:#}{end}"))
}

/// Asks for a move with a `question` such as `X to move`, and says where it must be.
pub fn ask_for_move(question: &str, board: AnyBoard) -> io::Result<()> {
    let AnyBoard::Ultimate(moves) = board else { return ask(&format!("{question}:")) };
    let place = ultimate_words::where_to_play(moves.board());
    match moves.board().due() {
        Some(due) => ask(&format!("{question} {place}, {}:", ultimate_words::squares_of(due))),
        None => ask(&format!("{question} {place}:")),
    }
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
pub fn interpret(line: Option<&str>, board: AnyBoard) -> io::Result<Option<Intent>> {
    let Some(line) = line else { return Ok(Some(Intent::Quit)) };
    let reply = match line.to_lowercase().as_str() {
        "" => return Ok(None),
        "resign" => return Ok(Some(Intent::Resign)),
        word if means_quit(word) => return Ok(Some(Intent::Quit)),
        "help" | "?" => help(board),
        _ => match legal_square(line, board) {
            Ok(square) => return Ok(Some(Intent::Play(square))),
            Err(why) => why.to_string(),
        },
    };
    print_line(reply)?;
    Ok(None)
}

fn help(board: AnyBoard) -> String {
    const LEAVING: &str = "`resign` gives up the game, and `quit` also leaves.";
    match board {
        AnyBoard::Classic(_) => {
            format!("Type a square as its column and row, such as B2 for the centre. {LEAVING}")
        }
        AnyBoard::Ultimate(_) => format!(
            "{}\nWhoever is sent to a board that is won or full may play in any open one.\n\
             Type a square that has a *, as its column and row, such as E5. {LEAVING}",
            ultimate_words::RULES
        ),
    }
}

fn legal_square(text: &str, board: AnyBoard) -> anyhow::Result<AnySquare> {
    let square = AnySquare::parse(board.variant(), text)?;
    board.play(square)?;
    Ok(square)
}
