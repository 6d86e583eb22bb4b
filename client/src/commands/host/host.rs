//! Makes the host's commands of the lines that are typed, until the tournament is over.

use std::sync::Arc;

use anyhow::ensure;
use ttt_protocol::wire::{ClientMessage, Tournament, TournamentStatus};

use super::news::News;
use crate::console::{self, prompt};
use crate::online::{Hosting, HostingEvent};
use crate::wording;

pub struct Host {
    hosting: Hosting,
    name: Arc<str>,
    news: News,
    /// It begins as soon as this many have joined.
    begins_with: Option<usize>,
    /// A `begin` has been sent, and neither refused nor lost.
    is_beginning: bool,
    tournament: Option<Arc<Tournament>>,
}

impl Host {
    pub fn new(hosting: Hosting, name: Arc<str>, news: News, begins_with: Option<usize>) -> Self {
        Self { hosting, name, news, begins_with, is_beginning: false, tournament: None }
    }

    pub fn code(&self) -> Option<&str> {
        self.hosting.code()
    }

    pub async fn run(&mut self) -> anyhow::Result<()> {
        let mut has_input = true;
        while self.status() != Some(TournamentStatus::Finished) {
            let wants_line = has_input && self.tournament.is_some();
            tokio::select! {
                biased;
                event = self.hosting.next() => self.on_event(event?)?,
                line = console::read_line(), if wants_line => match line {
                    Some(line) => self.on_line(&line),
                    None => has_input = false,
                },
            }
        }
        Ok(())
    }

    fn status(&self) -> Option<TournamentStatus> {
        self.tournament.as_ref().map(|tournament| tournament.status)
    }

    fn on_event(&mut self, event: HostingEvent) -> anyhow::Result<()> {
        match event {
            HostingEvent::Tournament(tournament, line) => {
                ensure!(
                    self.tournament.is_some() || tournament.host == self.name,
                    "{} hosts that tournament, and you are {}; see it with `ttt-client standings`, \
                     or give the host's --name. A name from the page needs its token as TTT_TOKEN \
                     too: a click on the name shows it",
                    tournament.host,
                    self.name
                );
                self.news.tell(self.tournament.as_deref(), &tournament, &line)?;
                let joined = tournament.standings.len();
                self.tournament = Some(tournament);
                if self.begins_with.is_some_and(|wanted| joined >= wanted) {
                    self.begin();
                }
            }
            HostingEvent::Refused(problem) => {
                self.is_beginning = false;
                console::warn(problem);
            }
            HostingEvent::Reconnecting => console::note(wording::RECONNECTING),
            HostingEvent::Reconnected => {
                self.is_beginning = false;
                console::note("Reconnected. Whatever you typed meanwhile, type again.");
            }
        }
        Ok(())
    }

    fn on_line(&mut self, line: &str) {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), rest) {
            ("", "") => self.begin(),
            ("end", "") => self.hosting.send(ClientMessage::end),
            ("remove", name) if !name.is_empty() => {
                self.hosting.send(|code| ClientMessage::leave(code, Some(name.into())));
            }
            (word, _) if prompt::means_quit(word) => {
                console::note("`end` ends the tournament. Ctrl-C quits, and lets it go on.");
            }
            _ => console::note("Enter begins, `remove NAME` removes an entrant, and `end` ends."),
        }
    }

    fn begin(&mut self) {
        if self.status() == Some(TournamentStatus::Open) && !self.is_beginning {
            self.is_beginning = true;
            self.hosting.send(ClientMessage::begin);
        }
    }
}
