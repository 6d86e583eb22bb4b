//! Asking a person for a move, in `match` and in line mode alike.

use std::io::{self, IsTerminal};
use std::sync::Once;

use ttt_protocol::internal::{AnyBoard, AnySquare, Turn};

use super::diagram::Diagram;
use super::output::{BOLD, note, print, print_line};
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

/// Shows the board of a person's turn. It stood at `seen` when they last saw it.
pub fn show_turn(seen: AnyBoard, Turn { board, me, .. }: Turn) -> io::Result<()> {
    static RULES_TOLD: Once = Once::new();
    if let AnyBoard::Ultimate(moves) = board {
        RULES_TOLD.call_once(|| {
            note(format_args!("\n{}\nA * marks where you may play.", ultimate_words::RULES));
        });
        // Among 81 squares, a screen reader would take long to find it.
        if let Some(last) = moves.last() {
            print_line(format_args!("\n{} played {last}.", me.other()))?;
        }
    }
    print_line(format_args!("\n{}", Diagram::since(seen, board, me.other())))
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
             Type a square that has a *, as its column and row, such as E5.\n{LEAVING}",
            ultimate_words::RULES
        ),
    }
}

fn legal_square(text: &str, board: AnyBoard) -> anyhow::Result<AnySquare> {
    let square = AnySquare::parse(board.variant(), text)?;
    board.play(square)?;
    Ok(square)
}
