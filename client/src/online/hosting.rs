//! Hosting one tournament, through lost connections.

use std::sync::Arc;
use std::time::Duration;

use anyhow::bail;
use ttt_protocol::internal::AnyMessage;
use ttt_protocol::wire::{ClientMessage, Code, Problem, ServerMessage, Tournament};

use super::link::{Link, LinkEvent};

pub struct Hosting {
    link: Link,
    /// What each new connection sends: `host` until the code is known, and then `follow`.
    first_message: ClientMessage,
    code: Option<Arc<str>>,
}

pub enum HostingEvent {
    /// The tournament as it stands, and the line that it came as.
    Tournament(Arc<Tournament>, String),
    /// A command has been refused.
    Refused(Problem),
    /// Commands that are on their way may be lost, and later ones are dropped.
    Reconnecting,
    Reconnected,
}

impl Hosting {
    /// `first_message` is a `host` for a new tournament, or a `follow` for an earlier one.
    pub fn new(mut link: Link, first_message: ClientMessage) -> Self {
        link.send(&first_message);
        Self { link, first_message, code: None }
    }

    pub fn code(&self) -> Option<&str> {
        self.code.as_deref()
    }

    /// Sends what `message` makes of the code, if that is known yet.
    pub fn send(&mut self, message: impl FnOnce(String) -> ClientMessage) {
        if let Some(code) = &self.code {
            self.link.send(&message(code.to_string()));
        }
    }

    /// A call that is dropped loses nothing.
    pub async fn next(&mut self) -> anyhow::Result<HostingEvent> {
        loop {
            match self.link.receive(Duration::MAX).await? {
                LinkEvent::Message(
                    AnyMessage::Other(ServerMessage::Tournament(tournament)),
                    line,
                ) => {
                    self.first_message = ClientMessage::follow(&*tournament.tournament);
                    self.code = Some(tournament.tournament.clone());
                    return Ok(HostingEvent::Tournament(tournament, line));
                }
                LinkEvent::Message(AnyMessage::Other(ServerMessage::Error(problem)), _) => {
                    match problem.code {
                        // The loss of the connection follows, and tells of it.
                        Code::ShuttingDown => {}
                        Code::UnknownTournament | Code::Internal => bail!(problem),
                        _ if self.code.is_none() => bail!(problem),
                        _ => return Ok(HostingEvent::Refused(problem)),
                    }
                }
                LinkEvent::Message(..) => {}
                LinkEvent::Unreadable(why) => bail!(why),
                LinkEvent::Lost { .. } => return Ok(HostingEvent::Reconnecting),
                LinkEvent::Restored(_) => {
                    self.link.send(&self.first_message);
                    return Ok(HostingEvent::Reconnected);
                }
            }
        }
    }
}
