//! A client's hold on a server, across lost connections.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use tokio::time::{sleep, timeout};
use ttt_protocol::Square;
use ttt_protocol::wire::{
    ClientMessage, Code, GameId, GameOver, Invitation, Problem, Seek, ServerMessage, Welcome,
};

use super::connection::Connection;
use super::dialer::Failure;
use super::ledger::Ledger;
use super::{Address, Dialer, Event};

/// So that a script may start a server and its clients at once.
const START_PATIENCE: Duration = Duration::from_secs(5);
const RECONNECT_PATIENCE: Duration = Duration::from_mins(1);
const QUIT_PATIENCE: Duration = Duration::from_secs(2);

const LATER: &str = "run this again once it answers, to go on with a game that it has kept";

/// Commands never wait: they go out while [`next`](Self::next) is awaited.
pub struct Link {
    dialer: Rc<Dialer>,
    state: State,
    welcome: Welcome,
    ledger: Ledger,
    patience: Duration,
}

enum State {
    Up(Box<Connection>),
    Down(LocalBoxFuture<'static, Result<(Connection, Welcome), Failure>>),
}

impl Link {
    pub async fn connect(dialer: Dialer) -> anyhow::Result<Self> {
        let address = &dialer.address;
        let (connection, welcome) = dialer.dial(START_PATIENCE).await.map_err(|failure| {
            let Failure::Unreachable(cause) = failure else {
                return failure.into_error().context(format!("cannot join {address}"));
            };
            anyhow!(
                "no server answers at {address}: {cause}\n\
                 Start one with `ttt-server`, or name another with --server.\n\
                 To play without a server: ttt-client match human perfect"
            )
        })?;
        Ok(Self {
            ledger: Ledger::new(dialer.identity.kind()),
            dialer: Rc::new(dialer),
            state: State::Up(Box::new(connection)),
            welcome,
            patience: RECONNECT_PATIENCE,
        })
    }

    pub fn address(&self) -> &Address {
        &self.dialer.address
    }

    /// The name that the server has welcomed.
    pub fn name(&self) -> &Arc<str> {
        &self.welcome.name
    }

    /// Never gives up on a lost connection.
    pub fn reconnect_for_ever(&mut self) {
        self.patience = Duration::MAX;
    }

    /// The next event. A call that is dropped loses nothing. After an error the link is spent.
    pub async fn next(&mut self) -> anyhow::Result<Event> {
        loop {
            match self.ledger.events.pop_front() {
                Some(event) => return Ok(event),
                None => self.advance().await?,
            }
        }
    }

    /// Seeks a game, in place of an earlier seek or rematch if that has not started meanwhile.
    pub fn seek(&mut self, seek: Seek) {
        self.ledger.seek(seek);
    }

    /// Begins with a seat that this name has left unconnected, if there is one, or else seeks.
    pub fn take_up_or_seek(&mut self, seek: Seek) {
        self.ledger.take_up_or_seek(&self.welcome.seats, seek);
    }

    /// Whether the server still waits for an answer to this very invitation.
    pub fn is_due(&self, invitation: &Invitation) -> bool {
        self.ledger.is_due(invitation)
    }

    /// Answers an invitation, unless it is no longer due.
    pub fn play(&mut self, invitation: &Invitation, square: Square) {
        self.ledger.play(invitation, square);
    }

    pub fn resign(&mut self, game: GameId) {
        self.ledger.resign(game);
    }

    pub fn rematch(&mut self, game: GameId) {
        self.ledger.rematch(game);
    }

    /// Sends a watch or a query. It is not sent again on a new connection.
    pub fn request(&mut self, request: ClientMessage) {
        self.ledger.outgoing.push(request);
    }

    /// Resigns every game, so that nobody waits, and returns the last result that came of it.
    pub async fn quit(mut self) -> Option<GameOver> {
        self.ledger.cancel();
        let settle = async {
            // A game may start before the cancel arrives.
            while matches!(self.state, State::Up(_)) && !self.ledger.is_settled() {
                self.ledger.resign_all();
                self.advance().await.ok()?;
            }
            Some(())
        };
        let _too_slow = timeout(QUIT_PATIENCE, settle).await;
        self.ledger.events.iter().rev().find_map(|event| match event {
            Event::Ended { result, .. } => Some(*result),
            _ => None,
        })
    }

    async fn advance(&mut self) -> anyhow::Result<()> {
        match &mut self.state {
            State::Up(connection) => {
                self.ledger.outgoing.drain(..).for_each(|message| connection.send(&message));
                match connection.receive().await {
                    Ok((Ok(message), line)) => self.ledger.receive(message, line)?,
                    Ok((Err(bad), _)) => {
                        let why = format!("the server sent what this client cannot read: {bad}");
                        let error = ServerMessage::Error(Problem::new(Code::BadMessage, why));
                        self.ledger.events.push_back(Event::Message(error));
                    }
                    Err(cause) => self.lose_connection(&cause),
                }
            }
            State::Down(dialing) => {
                let (connection, welcome) =
                    dialing.await.map_err(Failure::into_error).with_context(|| {
                        format!("cannot return to {}; {LATER}", self.dialer.address)
                    })?;
                self.ledger.reconnect(&welcome.seats);
                (self.state, self.welcome) = (State::Up(Box::new(connection)), welcome);
            }
        }
        Ok(())
    }

    fn lose_connection(&mut self, cause: &anyhow::Error) {
        self.ledger.lose_connection(cause.to_string());
        let (dialer, patience) = (self.dialer.clone(), self.patience);
        let redial = async move {
            // A server that greets and then hangs up must not make this spin.
            sleep(Duration::from_millis(50)).await;
            dialer.dial(patience).await
        };
        self.state = State::Down(redial.boxed_local());
    }
}
