//! The words for flaws and their causes, which the table and the feedback share.

use ttt_protocol::Square;

use crate::arena::answered::Flaw;
use crate::arena::cause::Cause;
use crate::player::Spelling;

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
        Square::ALL.map(|square| spelling.write(square));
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
