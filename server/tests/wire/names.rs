//! Names with characters that cannot be seen.

use serde_json::json;

use crate::support::{Server, Site, token_of};

#[test]
fn a_new_name_is_judged_without_what_cannot_be_seen() {
    let server = Server::start("");
    server.member("ann");
    for unseen in ['\u{200B}', '\u{3164}', '\u{AD}', '\u{2060}', '\u{FE0F}', '\u{E0041}'] {
        for (name, code) in [
            (format!("{unseen}"), "bad_name"),
            (format!("{unseen}house-perfect"), "bad_name"),
            (format!("an{unseen}n"), "name_taken"),
        ] {
            server.greet(json!({"name": name, "token": token_of("eve")})).refused(code);
        }
    }
    for name in ["👩\u{200D}💻", "❤\u{FE0F}", "علی\u{200C}رضا"] {
        server.greet(json!({"name": name})).expect("welcome", json!({"name": name}));
    }
}

#[test]
fn a_stored_name_keeps_working_whatever_it_holds() {
    for name in ["\u{200B}", "\u{200B}house-perfect", "zo\u{AD}ë", "b\u{AD}ob"] {
        let rename =
            format!("UPDATE players SET name = '{name}', key = '{name}' WHERE key = 'bob'");
        let server = Site::of_format_1(&rename).start("");
        let mut owner = server.greet(json!({"name": name, "token": token_of("bob")}));
        owner.expect("welcome", json!({"name": name, "seats": [{"game": 3}]}));
        server.greet(json!({"name": name, "token": token_of("eve")})).refused("name_taken");
        server.member("Zoë");
    }
}
