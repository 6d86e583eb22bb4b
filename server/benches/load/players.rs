//! Claimed names that play random moves without a pause. Numbers 2N and 2N + 1 share a room.

use std::cell::RefCell;
use std::collections::HashMap;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use ttt_protocol::internal::{AnyMessage, encode};
use ttt_protocol::strategy;
use ttt_protocol::wire::{ClientMessage, GameId, ServerMessage};

/// A latency runs from sending a move to the first message that it causes.
#[derive(Default)]
pub struct Tally {
    sent: HashMap<GameId, Instant>,
    pub latencies: Vec<Duration>,
}

pub struct Player<Socket = TcpStream> {
    socket: BufReader<Socket>,
    room: u32,
    unsent: Vec<u8>,
    line: String,
}

impl Tally {
    pub fn shared() -> Rc<RefCell<Self>> {
        Rc::default()
    }

    fn hear_of(&mut self, game: GameId) {
        self.latencies.extend(self.sent.remove(&game).map(|sent| sent.elapsed()));
    }
}

impl Player {
    pub async fn join(server: SocketAddr, number: u32) -> Result<Self> {
        let socket = TcpStream::connect(server).await?;
        socket.set_nodelay(true)?;
        Self::greet(socket, number).await
    }
}

impl<Socket: AsyncRead + AsyncWrite + Unpin> Player<Socket> {
    pub async fn greet(socket: Socket, number: u32) -> Result<Self> {
        let socket = BufReader::new(socket);
        let mut player = Self { socket, room: number / 2, unsent: Vec::new(), line: String::new() };
        let name = format!("player-{number}");
        let token = format!("{number:016}");
        let hello = json!({
            "type": "hello", "protocol": 1, "name": name, "token": token, "variants": ["ultimate"],
        });
        player.ask(&hello).await?;
        Ok(player)
    }

    pub async fn ask(&mut self, request: &Value) -> Result<ServerMessage> {
        encode(request, &mut self.unsent);
        self.receive().await
    }

    /// Plays `games` in all, `at_once` at a time.
    pub async fn play(mut self, at_once: u32, games: u32, tally: Rc<RefCell<Tally>>) -> Result<()> {
        let seek = format!("{}\n", json!({"type": "seek", "room": self.room.to_string()}));
        self.unsent.extend(seek.repeat(at_once as usize).bytes());
        let mut left = games;
        while left > 0 {
            match self.receive().await? {
                ServerMessage::Invitation(asked) => {
                    let square = strategy::random(asked.board, &mut rand::rng());
                    encode(&asked.answer(square.context("no move is left")?), &mut self.unsent);
                    let mut tally = tally.borrow_mut();
                    tally.hear_of(asked.game);
                    tally.sent.insert(asked.game, Instant::now());
                }
                ServerMessage::GameOver(result) => {
                    ensure!(result.board.outcome().is_some(), "{}", result.reason);
                    tally.borrow_mut().hear_of(result.game);
                    left -= 1;
                    if left >= at_once {
                        self.unsent.extend(seek.bytes());
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// It goes out during the next [`receive`](Self::receive).
    pub fn send(&mut self, message: &ClientMessage) {
        encode(message, &mut self.unsent);
    }

    pub async fn receive(&mut self) -> Result<ServerMessage> {
        self.read_line().await?;
        self.parse_line()
    }

    /// The next message, which may be about either variant.
    pub async fn receive_any(&mut self) -> Result<AnyMessage> {
        self.read_line().await?;
        match self.line.parse()? {
            AnyMessage::Other(ServerMessage::Error(problem)) => bail!(problem),
            message => Ok(message),
        }
    }

    /// The next message, unless its line begins with `skipped`.
    pub async fn receive_unless(&mut self, skipped: &str) -> Result<Option<ServerMessage>> {
        self.read_line().await?;
        (!self.line.starts_with(skipped)).then(|| self.parse_line()).transpose()
    }

    /// Answers go out together, when all that has come is handled.
    async fn read_line(&mut self) -> Result<()> {
        if self.socket.buffer().is_empty() {
            self.socket.write_all(&self.unsent).await?;
            self.unsent.clear();
        }
        self.line.clear();
        self.socket.read_line(&mut self.line).await?;
        Ok(())
    }

    fn parse_line(&self) -> Result<ServerMessage> {
        match self.line.parse()? {
            ServerMessage::Error(problem) => bail!(problem),
            message => Ok(message),
        }
    }
}
