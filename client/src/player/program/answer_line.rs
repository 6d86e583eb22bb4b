//! Tells a program's answer from whatever else it prints.

use serde::Deserialize;
use serde_json::Value;
use ttt_protocol::internal::AnyBoard;
use ttt_protocol::wire::GameId;

use crate::player::answer::Shape;
use crate::player::reply::{Reply, plain_line};
use crate::player::spelling::Spelling;

/// The reply that `line` is, unless it is debug output.
pub(super) fn read_answer_line(line: &str, game: GameId, board: AnyBoard) -> Option<Reply> {
    let line = &plain_line(line);
    if line.starts_with('{') {
        read_move_message(line, game, board)
    } else {
        Reply::from_text(board.variant(), line)
    }
}

/// A `move` for another game or ply answers some other invitation.
fn read_move_message(line: &str, game: GameId, board: AnyBoard) -> Option<Reply> {
    let message: Value = serde_json::from_str(line).ok()?;
    let fits = |field, own: u64| message[field].as_u64().is_none_or(|given| given == own);
    let is_ours = fits("game", game.0) && fits("ply", board.ply().into());
    if message["type"] != "move" || !is_ours {
        return None;
    }
    let square = &message["square"];
    let text = square.to_string();
    Reply::from_text(board.variant(), &text)
        .or_else(|| Some(Reply::non_square(&text, shape_of(square), Spelling::Name)))
}

fn shape_of(value: &Value) -> Shape {
    let is_board =
        <[[u8; 3]; 3]>::deserialize(value).is_ok() || <[u8; 9]>::deserialize(value).is_ok();
    if is_board { Shape::Board } else { Shape::Other }
}

#[cfg(test)]
mod tests {
    use ttt_protocol::wire::Variant;

    use super::*;
    use crate::player::answer::Fault;
    use crate::player::warm_up::warm_up;

    fn read(line: &str) -> Option<Result<String, Fault>> {
        let reply = read_answer_line(line, GameId(0), warm_up(Variant::Classic).turn.board)?;
        Some(reply.choice.map(|square| square.to_string()))
    }

    #[test]
    fn every_form_of_answer_is_read() {
        let messages = [
            r#"{"type":"move","game":0,"square":"C3","ply":8}"#,
            r#"{"square": [0, 2], "type": "move"}"#,
        ];
        let plain = [
            "C3\r\n",
            "\u{feff}c3",
            "\"C3\"",
            "[0,2]",
            "[ 0, 2 ]",
            "0  2",
            "0,2",
            "(0, 2)",
            "(0 2)",
            "(np.int64(0), np.int64(2))",
            "[np.uint8(0), 2]",
            "array([0, 2])",
            "[ \u{1b}[33m0\u{1b}[39m, \u{1b}[33m2\u{1b}[39m ]",
        ];
        for line in plain.into_iter().chain(messages) {
            assert_eq!(read(line), Some(Ok("C3".into())), "{line}");
        }
    }

    #[test]
    fn the_shape_of_a_square_is_an_answer_even_off_the_board() {
        for line in ["D4", "a0", "[9,9]", "-1 0", "(256, 0)", r#"{"type":"move","square":4}"#] {
            assert!(matches!(read(line), Some(Err(Fault::NotASquare(_)))), "{line}");
        }
    }

    #[test]
    fn all_else_is_debug_output() {
        let messages = [r#"{"depth":3}"#, r#"{"type":"move","game":9,"square":"C3"}"#, "{"];
        for line in ["", "thinking", "42", "0 1 2", "[0, 1, 2]", "try C3", "0.5 2"]
            .into_iter()
            .chain(messages)
        {
            assert_eq!(read(line), None, "{line}");
        }
    }
}
