//! The words for requirements, flaws and their causes, which the reports share.

use ttt_protocol::Square;

use super::prose::thousands;
use crate::arena::answered::Flaw;
use crate::arena::cause::Cause;
use crate::arena::points::Share;
use crate::arena::rubric::Criterion;
use crate::arena::side_record::SideRecord;
use crate::player::{Call, Spelling};

pub fn requirement(criterion: Criterion) -> &'static str {
    match criterion {
        Criterion::Valid => "Makes valid moves",
        Criterion::Wins => "Wins when it can",
        Criterion::Blocks => "Blocks otherwise",
        Criterion::Optimal => "Gives nothing away",
        Criterion::NeverLoses => "Cannot be beaten",
    }
}

/// How one side did on a criterion.
pub fn result(side: &SideRecord, criterion: Criterion) -> String {
    match (criterion, side.tried(criterion)) {
        (Criterion::NeverLoses, Share { right: 0, of: 0 }) => "not tried far enough".into(),
        (Criterion::NeverLoses, Share { right: 0, .. }) => "NOT MET".into(),
        (_, share) => how_often_met(share),
    }
}

pub fn how_often_met(Share { right, of }: Share) -> String {
    match (of, of - right) {
        (0, _) => "not tried".into(),
        (_, 0) => "met".into(),
        (_, wrong) => format!("NOT MET in {} of {}", thousands(wrong), thousands(of)),
    }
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
        Cause::IgnoresMe(_) => "mixing up the sides",
        Cause::BlocksFirst => "blocking before winning",
        Cause::OverlooksLine(_) => "overlooking a line",
        Cause::Unhurried => "a search that is in no hurry",
    }
}

pub fn cause_in_full(cause: &Cause, call: &Call, spelling: Spelling) -> String {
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
        Cause::IgnoresMe(side) if call.side(*side) != Some(side.number().to_string()) => format!(
            "It goes wrong as {side} where it does not as {}. Look for a place where the code \
             takes for granted which mark is its own.",
            side.other()
        ),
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
