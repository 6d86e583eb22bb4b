//! A whole Ultimate bot: `cargo run -p ttt-protocol --example ultimate_bot [HOST:PORT]`.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use ttt_protocol::rand::seq::IteratorRandom;
use ttt_protocol::ultimate::{Board, GameOver, Message, Square};
use ttt_protocol::wire::{ClientMessage, DEFAULT_ADDRESS, Hello, Seek, ServerMessage, Variant};
use ttt_protocol::{Mark, Outcome, rand};

fn main() -> Result<(), Box<dyn Error>> {
    let address = std::env::args().nth(1).unwrap_or(DEFAULT_ADDRESS.into());
    let result = play(&address)?;
    println!("{}\n{}", result.board, result.reason);
    Ok(())
}

/// Plays one game against whoever comes.
pub fn play(address: &str) -> Result<GameOver, Box<dyn Error>> {
    let socket = TcpStream::connect(address)?;
    socket.set_nodelay(true)?;
    let send = |message: ClientMessage| (&socket).write_all(message.to_line().as_bytes());

    let mut hello = Hello::default();
    hello.variants = vec![Variant::Ultimate];
    send(ClientMessage::Hello(hello))?;
    let mut seek = Seek::default();
    seek.variant = Some(Variant::Ultimate);
    send(ClientMessage::Seek(seek))?;

    for line in BufReader::new(&socket).lines() {
        match line?.parse()? {
            Message::Invitation(invitation) => {
                let square = choose(invitation.board, invitation.me).ok_or("no move is left")?;
                send(invitation.answer(square))?;
            }
            Message::GameOver(result) => return Ok(result),
            Message::Other(ServerMessage::Error(problem)) => eprintln!("{problem}"),
            _ => {}
        }
    }
    Err("the server closed the connection".into())
}

/// Wins a small board if it can, and else plays anywhere.
fn choose(board: Board, me: Mark) -> Option<Square> {
    let wins_its_board = |&square: &Square| {
        let after = board.play(square);
        after.is_ok_and(|after| after.outcome_of(square.small_board()) == Some(Outcome::Win(me)))
    };
    board.legal().find(wins_its_board).or_else(|| board.legal().choose(&mut rand::rng()))
}
