//! Reaching a server and greeting it, as often as it takes.

use std::io;
use std::path::Path;
use std::time::Duration;

use anyhow::anyhow;
use tokio::time::{Instant, sleep, timeout};
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::pki_types::ServerName;
use ttt_protocol::internal::AnyMessage;
use ttt_protocol::wire::{ClientMessage, Code, Hello, Problem, ServerMessage, Welcome};

use super::address::Address;
use super::connection::{Connection, SILENCE, Stream};
use super::identity::{Identity, LastConnection};
use super::{tcp, tls};

const FIRST_PAUSE: Duration = Duration::from_millis(20);
const LONGEST_PAUSE: Duration = Duration::from_millis(500);

pub struct Dialer {
    pub(super) address: Address,
    identity: Identity,
    tls: Option<TlsConnector>,
}

pub(super) enum DialError {
    /// It may go better in a moment.
    Unreachable(anyhow::Error),
    Refused(Problem),
    /// Trying again would not help.
    Permanent(anyhow::Error),
}

impl Dialer {
    /// With TLS, the server's certificate is checked against `ca`, or else the system's roots.
    pub fn new(address: Address, ca: Option<&Path>, identity: Identity) -> anyhow::Result<Self> {
        let tls = address.tls.then(|| tls::connector(ca)).transpose()?;
        Ok(Self { address, identity, tls })
    }

    /// Keeps trying for as long as `patience`.
    pub(super) async fn dial(
        &self,
        last: LastConnection,
        patience: Duration,
    ) -> Result<(Connection, Welcome), DialError> {
        let began = Instant::now();
        let mut pause = FIRST_PAUSE;
        loop {
            let failure = match self.find_name(last).await {
                Ok(greeted) => return Ok(greeted),
                Err(failure) => failure,
            };
            if !failure.may_pass() || began.elapsed() >= patience {
                return Err(failure);
            }
            // At random, so that a server's clients do not all come back in the same instant.
            sleep(pause.mul_f64(rand::random_range(0.5..1.0))).await;
            pause = (pause * 2).min(LONGEST_PAUSE);
        }
    }

    /// Greets under each of the identity's names, until one is not somebody else's.
    async fn find_name(&self, last: LastConnection) -> Result<(Connection, Welcome), DialError> {
        for hello in self.identity.greetings(last) {
            let no_answer = |_| DialError::Unreachable(anyhow!("no answer came"));
            match timeout(SILENCE, self.greet(hello)).await.map_err(no_answer)? {
                Err(DialError::Refused(problem)) if problem.code == Code::NameTaken => {}
                other => return other,
            }
        }
        Err(DialError::Permanent(anyhow!(
            "the name is somebody else's; choose another with --name, or set TTT_TOKEN to its token"
        )))
    }

    async fn greet(&self, hello: Hello) -> Result<(Connection, Welcome), DialError> {
        let mut connection = Connection::new(self.open().await?);
        // If the server wants TLS, it should say so before the token crosses a network in the clear.
        let is_private = self.address.tls || self.address.is_local();
        if !is_private {
            connection.send(&ClientMessage::Ping);
            reply(&mut connection).await?;
        }
        connection.send(&ClientMessage::Hello(hello));
        loop {
            if let AnyMessage::Other(ServerMessage::Welcome(welcome)) =
                reply(&mut connection).await?
            {
                return Ok((connection, welcome));
            }
        }
    }

    async fn open(&self) -> Result<Box<dyn Stream>, DialError> {
        let unreachable = |error: io::Error| DialError::Unreachable(error.into());
        let Address { host, port, .. } = &self.address;
        let socket = tcp::connect(host, *port).await.map_err(unreachable)?;
        let Some(connector) = &self.tls else { return Ok(Box::new(socket)) };

        let name =
            ServerName::try_from(host.clone()).map_err(|e| DialError::Permanent(e.into()))?;
        match connector.connect(name, socket).await {
            Ok(stream) => Ok(Box::new(stream)),
            Err(error) => Err(match error.downcast() {
                Ok(refusal) => DialError::Permanent(anyhow!(tls::explain(&refusal))),
                Err(error) => unreachable(error),
            }),
        }
    }
}

/// The server's next message, unless it is a refusal.
async fn reply(connection: &mut Connection) -> Result<AnyMessage, DialError> {
    match connection.receive().await.map_err(DialError::Unreachable)?.message {
        Ok(AnyMessage::Other(ServerMessage::Error(problem))) => Err(DialError::Refused(problem)),
        Ok(message) => Ok(message),
        Err(_) => Err(DialError::Permanent(anyhow!(
            "what answers there is no ttt-server; check --server"
        ))),
    }
}

impl DialError {
    fn may_pass(&self) -> bool {
        match self {
            Self::Unreachable(_) => true,
            Self::Refused(problem) => matches!(problem.code, Code::Limit | Code::ShuttingDown),
            Self::Permanent(_) => false,
        }
    }

    pub fn into_error(self) -> anyhow::Error {
        match self {
            Self::Unreachable(error) | Self::Permanent(error) => error,
            Self::Refused(problem) => problem.into(),
        }
    }
}
