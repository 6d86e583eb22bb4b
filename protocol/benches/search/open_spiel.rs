//! Runs `open_spiel_player.py`.

use std::fmt;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use rand::rngs::StdRng;
use serde_json::json;
use ttt_protocol::ultimate::{Moves, Square};

use crate::Result;
use crate::games::Player;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/search/open_spiel_player.py");
const FAILED: &str = "the player failed; run `pip install open_spiel` for the python3 on PATH";

/// The program as a player. It ends when its input is closed.
pub struct OpenSpiel(Child);

impl OpenSpiel {
    pub fn start() -> Result<Self> {
        let mut python = Command::new("python3");
        Ok(Self(python.arg(SCRIPT).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?))
    }
}

impl Player for OpenSpiel {
    fn choose(&mut self, moves: Moves, _: &mut StdRng) -> Result<Square> {
        let legal: Vec<Square> = moves.board().legal().collect();
        let input = self.0.stdin.as_mut().ok_or(FAILED)?;
        writeln!(input, "{}", json!({ "moves": moves, "legal": legal }))?;
        // It prints only this one line, so no more is lost with the buffer.
        let answer = BufReader::new(self.0.stdout.as_mut().ok_or(FAILED)?).lines().next();
        Ok(answer.ok_or(FAILED)??.parse()?)
    }
}

impl fmt::Display for OpenSpiel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("OpenSpiel")
    }
}

/// Its playouts in a second of CPU time, in one search of `playouts` after `moves`.
pub fn playouts_a_second(moves: Moves, playouts: u32) -> Result<f64> {
    let output = Command::new("python3")
        .args([SCRIPT, "--playouts", &playouts.to_string(), "--speed"])
        .args(moves.iter().map(Square::to_string))
        .stderr(Stdio::inherit())
        .output()?;
    Ok(String::from_utf8(output.stdout)?.trim().parse().map_err(|_| FAILED)?)
}
