//! Holds the server to answering every `rematch` in time.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use ttt_protocol::internal::AnyMessage;
use ttt_protocol::wire::{ClientMessage, Code, GameId, Problem, ServerMessage, Status};

use super::exchange::Exchange;
use crate::limits;
use crate::manager::{ConnectionId, Output};

#[derive(Default)]
pub struct RequestCheck {
    /// When each is due to be answered.
    unanswered: BTreeMap<(ConnectionId, GameId), Instant>,
    /// Those that have been sent with `wait`, which a repeat without it does not take back.
    patient: BTreeSet<(ConnectionId, GameId)>,
    closed: BTreeSet<ConnectionId>,
}

impl RequestCheck {
    pub fn follow(&mut self, exchanges: &[Exchange], now: Instant) {
        for Exchange { request, outputs } in exchanges {
            // A connection that the server has closed may still have been sending.
            if let Some((connection, request)) = request
                && !self.closed.contains(connection)
            {
                self.observe_request(*connection, request, now);
            }
            for (connection, output) in outputs {
                self.observe_output(*connection, output);
            }
        }
        for ((connection, game), due) in &self.unanswered {
            assert!(now < *due, "the rematch of {game} by {connection:?} is never answered");
        }
    }

    fn observe_request(&mut self, connection: ConnectionId, request: &ClientMessage, now: Instant) {
        match *request {
            ClientMessage::Rematch { game, wait, .. } => {
                if wait == Some(true) {
                    self.patient.insert((connection, game));
                }
                let is_patient = self.patient.contains(&(connection, game));
                let time = if is_patient { limits::SERIES_TIME } else { limits::REMATCH_TIME };
                self.unanswered.insert((connection, game), now + time);
            }
            ClientMessage::Seek(_) | ClientMessage::Cancel => self.forget(connection),
            _ => {}
        }
    }

    fn observe_output(&mut self, connection: ConnectionId, output: &Output) {
        match output {
            Output::Send(AnyMessage::Other(
                ServerMessage::Opponent { game, status: Status::Left, .. }
                | ServerMessage::Error(Problem { game: Some(game), .. }),
            )) => {
                self.unanswered.remove(&(connection, *game));
            }
            // These two do not say which request they answer.
            Output::Send(
                AnyMessage::Start(_)
                | AnyMessage::Other(ServerMessage::Error(Problem { code: Code::HelloFirst, .. })),
            ) => self.forget(connection),
            Output::Close => {
                self.forget(connection);
                self.closed.insert(connection);
            }
            _ => {}
        }
    }

    fn forget(&mut self, connection: ConnectionId) {
        self.unanswered.retain(|&(asker, _), _| asker != connection);
    }
}
