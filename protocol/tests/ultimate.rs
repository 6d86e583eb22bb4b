//! Ultimate's rules, held to known counts, and its messages. `LONGEST_COUNT=8` counts further.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking, in its helpers too")]

use std::collections::BTreeSet;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use serde_json::{Value, json};
use ttt_protocol::internal::{AnyBoard, AnyLevel, AnyMessage, AnyMoves, decode};
use ttt_protocol::ultimate::{Board, IllegalMove, Invitation, Message, Moves, SmallBoard, Square};
use ttt_protocol::wire::{ClientMessage, GameId, Reason, Seek, ServerMessage, Variant};
use ttt_protocol::{Mark, Outcome};

/// The numbers of move sequences, from length 1.
const SEQUENCES: [usize; 8] = [81, 720, 6_336, 55_080, 473_256, 4_020_960, 33_782_544, 281_067_408];

/// X has won the top left board, and O has been sent there.
const SENT_TO_A_WON_BOARD: &str = "B9 D9 C9 G9 A9";

fn moves(names: &str) -> Moves {
    Moves::replay(names.split_whitespace().map(|name| name.parse().unwrap())).unwrap()
}

fn random_games(count: u64) -> impl Iterator<Item = Moves> {
    (0..count).map(|seed| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut game = Moves::NONE;
        while let Some(square) = game.board().legal().choose(&mut rng) {
            game = game.play(square).unwrap();
        }
        game
    })
}

fn count_sequences(board: Board, length: usize) -> usize {
    if length == 1 {
        return board.legal().count();
    }
    board.legal().map(|square| count_sequences(board.play(square).unwrap(), length - 1)).sum()
}

#[test]
fn the_move_sequences_are_as_many_as_is_known() {
    let longest = std::env::var("LONGEST_COUNT").map_or(6, |length| length.parse().unwrap());
    for (length, expected) in (1..=longest).zip(SEQUENCES) {
        assert_eq!(count_sequences(Board::EMPTY, length), expected, "of length {length}");
    }
}

#[test]
fn squares_are_named_from_the_bottom_left() {
    for (name, row, col) in [("A9", 0, 0), ("a3", 6, 0), ("1,i", 8, 8), ("Ｅ５", 4, 4)] {
        assert_eq!(name.parse().ok(), Square::new(row, col));
    }
    for text in ["", "J1", "A0", "A10", "55", "ee"] {
        let message = text.parse::<Square>().unwrap_err().to_string();
        assert!(message.ends_with("a column A to I and a row 1 to 9, such as E5"), "{message}");
    }
    for square in Board::EMPTY.legal() {
        assert_eq!(square.to_string().parse(), Ok(square));
        assert_eq!(Square::within(square.small_board(), square.sends_to()), square);
    }
}

#[test]
fn an_illegal_square_is_told_where_to_play() {
    for (before, name, message) in [
        (
            "E5",
            "A1",
            "A1 is in the wrong board; choose an empty square in the centre board, D4 to F6",
        ),
        ("E5", "E5", "E5 is taken; choose an empty square in the centre board, D4 to F6"),
        (
            SENT_TO_A_WON_BOARD,
            "A7",
            "A7 is in a board that is won; choose an empty square in any open board",
        ),
        (SENT_TO_A_WON_BOARD, "D9", "D9 is taken; choose an empty square in any open board"),
    ] {
        assert_eq!(moves(before).play(name.parse().unwrap()).unwrap_err().to_string(), message);
    }
}

#[test]
fn whoever_is_sent_to_a_closed_board_may_play_in_any_open_one() {
    let board = moves(SENT_TO_A_WON_BOARD).board();
    assert_eq!(board.outcome_of(SmallBoard::ALL[0]), Some(Outcome::Win(Mark::X)));
    assert_eq!((board.due(), board.legal().count()), (None, 81 - 9 - 2));
}

#[test]
fn a_game_ends_by_a_line_of_boards_or_else_by_their_number() {
    let lines =
        [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
    let mut reasons = BTreeSet::new();
    for game in random_games(300) {
        let small = SmallBoard::ALL.map(|small| game.board().outcome_of(small));
        let is_won_by = |mark, index: usize| small[index] == Some(Outcome::Win(mark));
        let has_line =
            |&mark: &Mark| lines.iter().any(|line| line.iter().all(|&at| is_won_by(mark, at)));
        let [x, o] = Mark::ALL.map(|mark| (0..9).filter(|&at| is_won_by(mark, at)).count());
        let expected = match Mark::ALL.into_iter().find(has_line) {
            Some(winner) => (Some(winner), Reason::ThreeInARow),
            None if x == o => (None, Reason::BoardFull),
            None => (Some(if x > o { Mark::X } else { Mark::O }), Reason::MoreBoards),
        };
        let ending = AnyBoard::Ultimate(game).ending().unwrap();
        assert_eq!((ending.winner, ending.reason), expected, "{game:?}");
        assert!(ending.reason == Reason::ThreeInARow || !small.contains(&None), "{game:?}");
        assert_eq!(game.play(game[0]), Err(IllegalMove::GameOver));
        reasons.insert(ending.reason.to_string());
    }
    assert_eq!(reasons.len(), 3);
}

#[test]
fn an_invitation_spares_a_bot_the_rules() {
    let played = moves("B9 D9 C9 G9 A9 E5");
    let invitation = Invitation::new(GameId(7), played, Duration::from_secs(1)).unwrap();
    let sent = json!(Message::Invitation(invitation));
    assert_eq!((&sent["type"], &sent["variant"]), (&json!("invitation"), &json!("ultimate")));
    assert_eq!(sent["board"][0], json!([1, 1, 1, 2, 0, 0, 2, 0, 0]));
    assert_eq!(sent["boards"], json!([[1, 0, 0], [0, 0, 0], [0, 0, 0]]));
    assert_eq!(sent["legal"], json!(["D6", "E6", "F6", "D5", "F5", "D4", "E4", "F4"]));
    assert_eq!(sent.to_string().parse(), Ok(Message::Invitation(invitation)));
}

#[test]
fn a_message_keeps_its_variant_even_where_its_moves_would_fit_the_other() {
    let player = json!({"name": "ann", "kind": "bot"});
    for variant in [Variant::Classic, Variant::Ultimate] {
        let side = usize::from(variant.size());
        let mut board = vec![vec![0; side]; side];
        board[side - 1][0] = 1;
        let game = json!({
            "variant": variant, "game": 1, "me": 2, "ply": 1, "time_ms": 5, "board": board,
            "moves": ["A1"], "opponent": player, "x": player, "o": player, "reason": "resigned",
            "started_at": "2026-01-01T00:00:00Z",
        });
        for kind in ["start", "invitation", "position", "game_over", "games"] {
            let mut line = game.clone();
            line["type"] = kind.into();
            line["games"] = json!([game]);
            let message: AnyMessage = line.to_string().parse().unwrap();
            let board = match &message {
                AnyMessage::Start(start) => start.board,
                AnyMessage::Invitation { turn, .. } => turn.board,
                AnyMessage::Position(position) => position.board,
                AnyMessage::GameOver(over) => over.board,
                AnyMessage::Games { games, .. } => games[0].moves.board(),
                AnyMessage::Other(other) => panic!("{other:?}"),
            };
            assert_eq!(json!(board.rows()), game["board"]);

            let written = json!(message);
            assert_eq!(written["variant"] == "ultimate", variant == Variant::Ultimate);
            assert_eq!(written.to_string().parse(), Ok(message));
        }
    }
}

#[test]
fn a_faulty_line_is_an_error_and_one_without_a_board_is_passed_on() {
    let parse = |mut line: Value| {
        line["variant"] = "ultimate".into();
        line.to_string().parse::<Message>()
    };
    let finished = AnyMoves::from(random_games(1).next().unwrap());
    for moves in [json!(["E5", "A1"]), json!(["Z1"]), json!(finished), json!(null)] {
        assert!(
            parse(json!({"type": "invitation", "game": 1, "time_ms": 1, "moves": moves})).is_err()
        );
    }
    assert_eq!(parse(json!({"type": "pong"})), Ok(Message::Other(ServerMessage::Pong)));
}

#[test]
fn a_seek_can_name_any_level_of_the_house() {
    for level in AnyLevel::ALL {
        let mut seek = Seek::default();
        seek.set_house_level(Some(level));
        assert_eq!((seek.house, seek.house_level()), (level.classic(), Some(level)));
        let message = ClientMessage::Seek(seek);
        assert_eq!(message.to_line(), format!("{{\"type\":\"seek\",\"house\":\"{level}\"}}\n"));
        assert_eq!(decode(message.to_line().as_bytes()), Ok(message));
    }
}
