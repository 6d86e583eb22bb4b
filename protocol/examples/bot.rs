//! A whole network bot: `cargo run -p ttt-protocol --example bot [HOST:PORT]`.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use ttt_protocol::wire::{ClientMessage, DEFAULT_ADDRESS, GameOver, Hello, Seek, ServerMessage};
use ttt_protocol::{rand, strategy};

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

    send(ClientMessage::Hello(Hello::default()))?;
    send(ClientMessage::Seek(Seek::default()))?;
    for line in BufReader::new(&socket).lines() {
        match line?.parse()? {
            ServerMessage::Invitation(invitation) => {
                let square = strategy::cunning(invitation.board, &mut rand::rng());
                send(invitation.answer(square.ok_or("no move is left")?))?;
            }
            ServerMessage::GameOver(result) => return Ok(result),
            ServerMessage::Error(problem) => eprintln!("{problem}"),
            _ => {}
        }
    }
    Err("the server closed the connection".into())
}
