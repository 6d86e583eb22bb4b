//! CodinGame's protocol, which is the same on both boards.

use ttt_protocol::internal::{AnyBoard, AnySquare};
use ttt_protocol::wire::Variant;

use crate::player::process::Printed;
use crate::player::reply::{Reply, plain_line};
use crate::player::spelling::Spelling;
use crate::system::pipes;

/// The opponent's move, a count, and that many legal squares, a line each.
pub(super) fn turn_lines(opponents_move: Option<AnySquare>, board: AnyBoard) -> String {
    let line = |square| Spelling::Bare.write(square) + "\n";
    let last = opponents_move.map_or("-1 -1\n".into(), line);
    let legal = board.legal();
    format!("{last}{}\n{}", legal.len(), legal.into_iter().map(line).collect::<String>())
}

/// The reply that `line` is, if it begins with two numbers. What follows is for spectators.
pub(super) fn read_answer(line: &str, variant: Variant) -> Option<Reply> {
    let line = plain_line(line);
    let mut words = line.split_whitespace();
    let numbers = [words.next()?.parse().ok()?, words.next()?.parse().ok()?];
    Some(Reply::pair(variant, numbers, Spelling::Bare))
}

pub(super) fn time_out_hint(printed: Printed) -> &'static str {
    match printed {
        Printed::UnfinishedReply => "; an answer must end with a newline",
        Printed::OtherText => {
            "; an answer is a line that begins with a row and a column, as in 4 4"
        }
        Printed::Nothing if pipes::HAS_TERMINALS => "",
        Printed::Nothing => "; on this system it must flush each answer, as with fflush(stdout)",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_has_the_last_move_and_the_legal_ones() {
        let empty = AnyBoard::empty(Variant::Ultimate);
        assert!(turn_lines(None, empty).starts_with("-1 -1\n81\n0 0\n0 1\n"));
        let square = AnySquare::new(Variant::Ultimate, 0, 1).unwrap();
        assert_eq!(
            turn_lines(Some(square), empty.play(square).unwrap()),
            "0 1\n9\n0 3\n0 4\n0 5\n1 3\n1 4\n1 5\n2 3\n2 4\n2 5\n"
        );
    }

    #[test]
    fn an_answer_is_a_line_that_begins_with_two_numbers() {
        let read = |line| Some(read_answer(line, Variant::Ultimate)?.choice.ok()?.to_string());
        for line in ["0 8\n", "0 8\r\n", " 0  8 gl hf 7", "\u{1b}[33m0\u{1b}[39m 8"] {
            assert_eq!(read(line).as_deref(), Some("I9"), "{line}");
        }
        for line in ["", "8", "depth 0 8", "0.5 8"] {
            assert_eq!(read_answer(line, Variant::Ultimate), None, "{line}");
        }
        assert!(read_answer("-1 -1", Variant::Ultimate).unwrap().choice.is_err());
    }
}
