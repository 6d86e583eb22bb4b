//! Wording that the table and the feedback share.

use crate::arena::asked::Flaw;
use crate::arena::cause::Cause;
use crate::player::Spelling;

/// Like `4,520`.
pub fn thousands(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// Like `1 position` or `2 crashes`.
pub fn counted(number: usize, noun: &str) -> String {
    let ending = match number {
        1 => "",
        _ if noun.ends_with("sh") => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", thousands(number))
}

pub fn flaw(flaw: Flaw) -> &'static str {
    match flaw {
        Flaw::Crash => "crash",
        Flaw::Timeout => "time-out",
        Flaw::Illegal => "illegal move",
        Flaw::MissedWin => "missed win",
        Flaw::MissedBlock => "missed block",
        Flaw::Blunder => "blunder",
    }
}

pub fn cause_in_short(cause: &Cause) -> &'static str {
    match cause {
        Cause::Swapped => "row and column swapped",
        Cause::CountsFromOne => "counting from 1",
        Cause::SwappedAndFromOne => "row and column swapped, and counting from 1",
        Cause::UpsideDown => "rows upside down",
        Cause::ReturnsBoard => "returning the board",
        Cause::PrintsMove => "printing the move",
        Cause::LikeSample => "taking the first empty square",
        Cause::IgnoresMe(_) => "ignoring `me`",
        Cause::BlocksFirst => "blocking before winning",
        Cause::OverlooksLine(_) => "overlooking a line",
        Cause::Unhurried => "a search that is in no hurry",
    }
}

pub fn cause_in_full(cause: &Cause, spelling: Spelling) -> String {
    let [top_left, _, top_right, .., bottom_right] =
        ttt_protocol::Square::ALL.map(|s| spelling.write(s));
    let corners = format!(
        "\nThe top left is {top_left}, the top right {top_right}, the bottom right {bottom_right}."
    );
    match cause {
        Cause::Swapped => {
            format!("Your answers fit the board once their two numbers change places.{corners}")
        }
        Cause::CountsFromOne => format!("Rows and columns count from 0.{corners}"),
        Cause::SwappedAndFromOne => {
            format!("The row comes first, and both count from 0.{corners}")
        }
        Cause::UpsideDown => format!("The board's first row is the top one.{corners}"),
        Cause::ReturnsBoard => {
            format!("Return only the square that you choose, such as {top_right}.")
        }
        Cause::PrintsMove => {
            "Return the move as the function's result; printing it is not enough.".into()
        }
        Cause::LikeSample => {
            "Every answer is the first empty square, exactly as from a sample player. \
            Look for a win, and then for a block, before anything else."
                .into()
        }
        Cause::IgnoresMe(side) => format!(
            "It goes wrong as {side} where it does not as {}. Your own mark is `me`, and the \
             opponent's is 3 minus `me`: look for a 1 or a 2 that stands in their place.",
            side.other()
        ),
        Cause::BlocksFirst => {
            "Wherever it missed a win, it blocked instead. A win ends the game, so \
            look for that first."
                .into()
        }
        Cause::OverlooksLine(line) => {
            let line: Vec<_> = line.iter().map(|&square| spelling.write(square)).collect();
            format!(
                "Every missed win is on the line {}.\nDoes your code know all eight?",
                line.join(" ")
            )
        }
        Cause::Unhurried => {
            "It never gives a game away, but it rates a later win as highly as a win \
            now, or stops blocking once it sees that it is lost. Take a win, or else a block, \
            before you search."
                .into()
        }
    }
}

/// Breaks each line of `text` at spaces, so that it fits a terminal.
pub fn wrapped(text: &str) -> String {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split(' ') {
            if line.chars().count() + word.chars().count() > 80 {
                lines.push(std::mem::take(&mut line).trim_end().to_owned());
            }
            line.extend([word, " "]);
        }
        lines.push(line.trim_end().to_owned());
    }
    lines.join("\n")
}
