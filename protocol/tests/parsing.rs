//! The codec and the square and name parsers, on chosen and on arbitrary input.
//!
//! `PROPTEST_CASES` and `PROPTEST_RNG_SEED` turn the properties into a longer or another run.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tokio_util::bytes::BytesMut;
use tokio_util::codec::Decoder;
use ttt_protocol::Square;
use ttt_protocol::internal::{
    AnySquare, BadName, LineDecoder, MAX_CLIENT_LINE, Name, VARIANTS, decode, is_unsafe, room_key,
};
use ttt_protocol::wire::{BadMessage, ClientMessage, Code, Reason, ServerMessage, Variant};

type Item = Result<ClientMessage, BadMessage>;

/// What a reader makes of these pieces, and whether it gave up on a long line.
fn read<'a>(longest: usize, pieces: impl IntoIterator<Item = &'a [u8]>) -> (Vec<Item>, bool) {
    let mut decoder = LineDecoder::new(longest, decode::<ClientMessage>);
    let mut buffer = BytesMut::new();
    let mut items = Vec::new();
    for piece in pieces.into_iter().map(Some).chain([None]) {
        buffer.extend_from_slice(piece.unwrap_or_default());
        let next = if piece.is_some() { Decoder::decode } else { Decoder::decode_eof };
        loop {
            match next(&mut decoder, &mut buffer) {
                Ok(Some(item)) => items.push(item),
                Ok(None) => break,
                Err(_) => return (items, true),
            }
        }
        assert!(buffer.len() <= longest + 1, "the buffer is bounded");
    }
    (items, false)
}

#[test]
fn a_square_is_read_in_every_spelling() {
    for text in ["B2", "b2", " b 2 ", "2b", "b,2", "Ｂ２", "ｂ，２", "b2\r\n", "\tB\u{3000}2"]
    {
        assert_eq!(text.parse(), Ok(Square::ALL[4]), "{text:?}");
    }
    for text in ["", "b", "d2", "b4", "b0", "bb", "22", "b22", "b2b", "b-2", "b²"] {
        assert!(text.parse::<Square>().is_err(), "{text:?}");
    }
}

#[test]
fn what_is_no_square_is_still_a_move() {
    let square = |json: &str| match decode(
        format!(r#"{{"type":"move","game":1,"square":{json}}}"#).as_bytes(),
    ) {
        Ok(ClientMessage::Move(played)) => Some(played.square_in(Variant::Classic).ok()),
        _ => None,
    };
    assert_eq!(square("[0,2]"), Some(AnySquare::parse(Variant::Classic, "C3").ok()));
    for json in [r#""D4""#, "[3,0]", "[-1,0]", "[0,256]", "[0]", "[0,0,0]", "4", "true", "{}"] {
        assert_eq!(square(json), Some(None), "{json}");
    }
    assert_eq!(square("null"), None);
}

#[test]
fn a_bad_line_names_its_cause() {
    for (line, cause) in [
        (&b"hi"[..], "not a JSON object"),
        (b"\xff\xfe", "not UTF-8"),
        (br#"["ping"]"#, "not a JSON object"),
        (b"{", "not JSON"),
        (b"{}", "missing field `type`"),
        (br#"{"type":"dance"}"#, "`dance`"),
        (br#"{"type":"move","game":1}"#, "missing field `square`"),
        (br#"{"type":"seek","me":3}"#, "1 for X or 2 for O"),
        (br#"{"type":"seek","me":"X"}"#, "1 for X or 2 for O"),
        (br#"{"type":"seek","house":"prefect"}"#, "`perfect`"),
    ] {
        let message = decode::<ClientMessage>(line).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn blank_lines_line_ends_and_a_bom_are_ignored() {
    let text = "\u{feff}{\"type\":\"ping\",\"new\":[1]}\r\n\r\n \n{\"type\":\"cancel\"}";
    let expected = vec![Ok(ClientMessage::Ping), Ok(ClientMessage::Cancel)];
    assert_eq!(read(MAX_CLIENT_LINE, text.as_bytes().chunks(1)), (expected, false));
}

#[test]
fn the_longest_line_is_8_kib_before_its_end() {
    for end in ["\n", "\r\n", ""] {
        for (length, too_long) in [(8_192, false), (8_193, true)] {
            let line = "x".repeat(length) + end;
            assert_eq!(read(MAX_CLIENT_LINE, line.as_bytes().chunks(1)).1, too_long);
        }
    }
}

#[test]
fn a_later_server_is_understood() {
    let parse = |line: &str| line.parse::<ServerMessage>().unwrap();
    assert_eq!(parse(r#"{"type":"chat","text":"hi"}"#), ServerMessage::Unknown);
    let problem = parse(r#"{"type":"error","code":"new","message":"m","hint":1}"#);
    assert!(matches!(problem, ServerMessage::Error(problem) if problem.code == Code::Unknown));
    let over = parse(
        r#"{"type":"game_over","game":1,"reason":"new","moves":[],"board":[[0,0,0],[0,0,0],[0,0,0]]}"#,
    );
    assert!(matches!(over, ServerMessage::GameOver(over) if over.reason == Reason::Unknown));
    let start = parse(
        r#"{"type":"start","game":1,"me":1,"opponent":{"name":"house-new","kind":"new"},"house":"new",
            "board":[[0,0,0],[0,0,0],[0,0,0]]}"#,
    );
    assert!(matches!(start, ServerMessage::Start(start) if &*start.opponent.name == "house-new"));
}

#[test]
fn names_are_trimmed_bounded_and_compared_by_meaning() {
    let key = |text: &str| Name::choose(text).map(|name| name.key());
    assert_eq!(key(" ZOË ").unwrap(), key("Zoe\u{308}").unwrap());
    assert_eq!(key("Ａｄａ").unwrap(), key("ada").unwrap());
    assert!(key(&"é".repeat(32)).is_ok());
    for text in ["  ", &"x".repeat(33), "a\x1b[2J", "a\nb", "a\u{202e}b", "a\u{2066}b"] {
        assert!(key(text).is_err(), "{text:?}");
    }
    for text in ["house-perfect", "HOUSE-x", "guest-1", "ｇｕｅｓｔ－１"] {
        assert_eq!(key(text), Err(BadName::Reserved));
    }
    assert_eq!(room_key(" Lab 3 "), room_key("lab 3"));
    assert_eq!(room_key(" "), Ok(None));
    assert!(room_key(&"r".repeat(65)).is_err());
}

#[test]
fn a_new_name_is_judged_without_what_cannot_be_seen() {
    let name = |text: &str| Name::choose(text).unwrap();
    for unseen in "\u{200b}\u{3164}\u{ad}\u{feff}\u{2060}\u{fe0f}\u{2800}\u{e0041}".chars() {
        assert_eq!(name(&format!("{unseen} {unseen}")).check_new(), Err(BadName::Invisible));
        assert_eq!(name(&format!("{unseen} house-x")).check_new(), Err(BadName::Reserved));
        assert_eq!(name(&format!("A{unseen}nn {unseen}")).key(), name("ann").key());
    }
    for text in ["👩\u{200d}💻", "❤\u{fe0f}", "می\u{200c}روم"] {
        assert_eq!((name(text).check_new(), name(text).to_string().as_str()), (Ok(()), text));
    }
}

/// Whole messages, scraps of them, line ends and noise, so that all depths of the parser are met.
fn traffic() -> impl Strategy<Value = Vec<u8>> {
    let message = prop_oneof![
        r#"\{"type":"move","game":-?[0-9]{1,21},"square":("[a-dA-D ,1-4]{0,3}"|\[-?[0-3],[0-3]\])\}"#,
        r#"\{"type":"(hello|seek|games|ping)"(,"(protocol|name|room|me|limit)":(1|null|".{0,40}"))*\}"#,
    ];
    let scrap = prop_oneof![
        4 => message.prop_map(String::into_bytes),
        4 => "\r?\n".prop_map(String::into_bytes),
        1 => r#"[\[\]{}":,\\\r \u{feff}]{0,9}"#.prop_map(String::into_bytes),
        1 => prop::collection::vec(any::<u8>(), 0..40),
    ];
    prop::collection::vec(scrap, 0..12).prop_map(|scraps| scraps.concat())
}

fn seeded() -> ProptestConfig {
    let config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    match config.rng_seed {
        RngSeed::Random => ProptestConfig { rng_seed: RngSeed::Fixed(1), ..config },
        RngSeed::Fixed(_) => config,
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn how_bytes_are_cut_changes_nothing(
        bytes in traffic(),
        sizes in prop::collection::vec(1..50_usize, 1..9),
    ) {
        let mut rest = &bytes[..];
        let pieces = sizes.iter().cycle().map_while(|&size| {
            rest.split_off(..size.min(rest.len())).filter(|piece| !piece.is_empty())
        });
        let whole = read(150, [&bytes[..]]);
        prop_assert_eq!(&read(150, pieces), &whole);
        for bad in whole.0.iter().filter_map(|item| item.as_ref().err()) {
            prop_assert!(!bad.to_string().contains(is_unsafe));
        }
    }

    #[test]
    fn any_text_is_a_square_or_safely_quoted(text in "[a-jA-J0-9Ｂ２, ]{0,4}|(?s).{0,60}") {
        for variant in VARIANTS {
            let parse = |text: &str| AnySquare::parse(variant, text);
            match parse(&text) {
                Ok(square) => prop_assert_eq!(parse(&square.to_string()), Ok(square)),
                Err(error) => prop_assert!(!error.to_string().contains(is_unsafe)),
            }
        }
    }

    #[test]
    fn an_accepted_name_is_safe_and_reads_back(text in "\\PC{0,40}|(?s).{0,40}") {
        if let Ok(name) = Name::choose(&text) {
            prop_assert!((1..=32).contains(&name.text().chars().count()));
            prop_assert!(!name.text().contains(is_unsafe));
            prop_assert_eq!(Name::choose(name.text()), Ok(name));
        }
    }
}
