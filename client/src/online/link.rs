//! The way to a server, across lost connections.

use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use tokio::time::sleep;
use ttt_protocol::internal::AnyMessage;
use ttt_protocol::wire::{BadMessage, ClientMessage, Welcome};

use super::address::Address;
use super::connection::{Connection, Received};
use super::dialer::{DialError, Dialer};
use super::identity::LastConnection;

/// So that a script may start a server and its clients at once.
const START_PATIENCE: Duration = Duration::from_secs(5);

/// How long a lost connection is usually tried again.
pub(super) const RECONNECT_PATIENCE: Duration = Duration::from_mins(1);

/// A server that greets and then hangs up must not make the client spin.
const PAUSE_BEFORE_RECONNECTING: Duration = Duration::from_millis(50);

/// It knows nothing of games.
pub struct Link {
    dialer: Rc<Dialer>,
    last_connection: LastConnection,
    state: LinkState,
}

enum LinkState {
    Up(Box<Connection>),
    Down(LocalBoxFuture<'static, Result<(Connection, Welcome), DialError>>),
}

#[expect(clippy::large_enum_variant, reason = "nearly every event is a message, and none is kept")]
pub(super) enum LinkEvent {
    /// A message, and the line that it came as.
    Message(AnyMessage, String),
    /// A line that is no message, in words for the user.
    Unreadable(String),
    Lost {
        cause: String,
    },
    Restored(Welcome),
}

impl Link {
    pub async fn connect(dialer: Dialer) -> anyhow::Result<(Self, Welcome)> {
        let address = &dialer.address;
        let (connection, welcome) = dialer
            .dial(LastConnection::default(), START_PATIENCE)
            .await
            .map_err(|error| match error {
                DialError::Unreachable(cause) => anyhow!(
                    "no server answers at {address}: {cause}\n\
                 Start one with `ttt-server`, or name another with --server.\n\
                 To play without a server: ttt-client match human perfect"
                ),
                other => other.into_error().context(format!("cannot join {address}")),
            })?;
        let link = Self {
            dialer: Rc::new(dialer),
            last_connection: LastConnection::of(&welcome),
            state: LinkState::Up(Box::new(connection)),
        };
        Ok((link, welcome))
    }

    pub fn address(&self) -> &Address {
        &self.dialer.address
    }

    /// The message goes out while [`receive`](Self::receive) is awaited. While there is no
    /// connection, it is dropped.
    pub(super) fn send(&mut self, message: &ClientMessage) {
        if let LinkState::Up(connection) = &mut self.state {
            connection.send(message);
        }
    }

    /// A lost connection is tried again for as long as `patience`. After an error the link is
    /// spent. A call that is dropped loses nothing.
    pub(super) async fn receive(&mut self, patience: Duration) -> anyhow::Result<LinkEvent> {
        match &mut self.state {
            LinkState::Up(connection) => match connection.receive().await {
                Ok(Received { message: Ok(message), line }) => {
                    Ok(LinkEvent::Message(message, line))
                }
                Ok(Received { message: Err(bad), .. }) => {
                    Ok(LinkEvent::Unreadable(unreadable(&bad)))
                }
                Err(cause) => {
                    let reconnecting =
                        reconnect(self.dialer.clone(), self.last_connection, patience);
                    self.state = LinkState::Down(reconnecting.boxed_local());
                    Ok(LinkEvent::Lost { cause: cause.to_string() })
                }
            },
            LinkState::Down(reconnecting) => {
                let reconnected = reconnecting.await.map_err(DialError::into_error);
                let (connection, welcome) = reconnected.with_context(|| {
                    format!(
                        "cannot return to {}; run this again once it answers, to go on with a game \
                         that it has kept",
                        self.dialer.address
                    )
                })?;
                self.state = LinkState::Up(Box::new(connection));
                self.last_connection = LastConnection::of(&welcome);
                Ok(LinkEvent::Restored(welcome))
            }
        }
    }
}

async fn reconnect(
    dialer: Rc<Dialer>,
    last_connection: LastConnection,
    patience: Duration,
) -> Result<(Connection, Welcome), DialError> {
    sleep(PAUSE_BEFORE_RECONNECTING).await;
    dialer.dial(last_connection, patience).await
}

fn unreadable(bad: &BadMessage) -> String {
    format!("the server sent what this client cannot read: {bad}")
}
