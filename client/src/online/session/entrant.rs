//! A session's entry in a tournament, whose games come without being sought.

use std::sync::Arc;

use ttt_protocol::wire::{ClientMessage, Code, Entry, Problem, Tournament, TournamentStatus};

use super::event::SessionEvent;
use super::output::Output;

pub(super) struct Entrant {
    /// As it was typed.
    code: String,
    /// A person follows the tournament, so as to be told what happens next.
    follows: bool,
    pub entry: Option<Entry>,
    pub tournament: Option<Arc<Tournament>>,
}

impl Entrant {
    pub fn new(code: String, follows: bool) -> Self {
        Self { code, follows, entry: None, tournament: None }
    }

    /// Whether no game is to come.
    pub fn is_finished(&self) -> bool {
        let status = self.entry.as_ref().map(|entry| entry.status);
        matches!(status, Some(TournamentStatus::Finished | TournamentStatus::Left))
    }

    /// Each new connection must join, or it gets no games.
    pub fn join(&self, output: &mut Output) {
        output.send(ClientMessage::join(&self.code));
        if self.follows {
            output.send(ClientMessage::follow(&self.code));
        }
    }

    pub fn on_entry(&mut self, entry: Entry, output: &mut Output) -> Result<(), Problem> {
        if entry.replaced {
            let why = "another client has joined under this name, and plays in this one's place; \
                       to enter both, give each its own --name";
            return Err(Problem::new(Code::Replaced, why));
        }
        self.entry = Some(entry.clone());
        output.tell(if self.is_finished() {
            SessionEvent::GoalReached
        } else {
            SessionEvent::Entry(entry)
        });
        Ok(())
    }

    pub fn on_tournament(&mut self, tournament: Arc<Tournament>, output: &mut Output) {
        self.tournament = Some(tournament);
        output.tell(SessionEvent::Changed);
    }
}
