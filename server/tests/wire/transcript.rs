//! Replays `protocol-1.txt`, which every release must still answer in the same way.

use std::collections::HashMap;

use serde_json::Value;

use crate::support::{Server, check_schema, holds};

#[test]
fn protocol_1_is_spoken_as_it_was_released() {
    let server = Server::start("");
    let mut peers = HashMap::new();
    let lines = include_str!("protocol-1.txt").lines();
    let mut code = String::new();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let line = line.replace("$CODE", &code);
        let [who, arrow, text] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let peer = peers.entry(who.to_owned()).or_insert_with(|| server.connect());
        if arrow == "hangs" {
            peers.remove(who);
            continue;
        }
        let message: Value = text.parse().unwrap();
        if arrow == "→" {
            check_schema("ClientMessage", &message);
            peer.raw(format!("{text}\n"));
        } else {
            let got = peer.receive().unwrap();
            assert!(holds(&got, &message), "{line}\nbut it was {got}");
            if got["type"] == "tournament" {
                got["tournament"].as_str().unwrap().clone_into(&mut code);
            }
        }
    }
}
