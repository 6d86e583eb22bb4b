//! `--human`, line by line: for pipes, scripts and screen readers.

use std::io;

use ttt_protocol::Board;
use ttt_protocol::strategy::Level;
use ttt_protocol::wire::{GameId, Invitation, Seek, ServerMessage, Start, Status};

use crate::console::prompt::{self, Intent};
use crate::console::{self, Diagram, print_line, print_result};
use crate::escape::escape;
use crate::online::{Event, Link};
use crate::signals::StopSignals;
use crate::wording;

pub struct LineMode {
    link: Link,
    seek: Seek,
    phase: Phase,
    /// The board at the latest invitation.
    seen: Board,
}

#[derive(Clone, Copy)]
enum Phase {
    Waiting,
    TheirTurn(GameId),
    MyTurn(Invitation),
    AskedForRematch(GameId),
    WaitingForRematch,
    Done,
}

impl LineMode {
    pub async fn run(mut link: Link, seek: Seek, stop: &mut StopSignals) -> anyhow::Result<()> {
        link.take_up_or_seek(seek.clone());
        let mut session = Self { link, seek, phase: Phase::Waiting, seen: Board::EMPTY };
        let outcome = stop.unless_requested(session.play()).await.unwrap_or(Ok(()));
        let resigned = session.link.quit().await;
        outcome?;
        Ok(resigned.as_ref().map_or(Ok(()), |r| print_result(r.moves, r.ending()))?)
    }

    async fn play(&mut self) -> anyhow::Result<()> {
        while !matches!(self.phase, Phase::Done) {
            let asked = matches!(self.phase, Phase::MyTurn(_) | Phase::AskedForRematch(_));
            tokio::select! {
                biased;
                event = self.link.next() => self.hear(event?)?,
                // A script has typed ahead, so its lines are kept for when they are asked for.
                line = console::read_line(), if asked || prompt::is_interactive() => {
                    self.read(line.as_deref())?;
                }
            }
        }
        Ok(())
    }

    fn hear(&mut self, event: Event) -> anyhow::Result<()> {
        match event {
            Event::Reconnecting { cause } => {
                if let Phase::MyTurn(invitation) = self.phase {
                    self.phase = Phase::TheirTurn(invitation.game);
                }
                console::note(format_args!(
                    "\nConnection lost ({}); reconnecting…",
                    escape(&cause)
                ));
            }
            Event::Reconnected => console::note("Reconnected."),
            Event::Ended { result, rematch, .. } => {
                print_result(result.moves, result.ending())?;
                self.phase =
                    if rematch { Phase::AskedForRematch(result.game) } else { Phase::Done };
                self.ask()?;
            }
            Event::Abandoned { why, .. } => {
                console::warn(why);
                self.phase = Phase::Done;
            }
            Event::Message(message) => self.hear_message(message)?,
        }
        Ok(())
    }

    fn hear_message(&mut self, message: ServerMessage) -> io::Result<()> {
        match message {
            ServerMessage::Waiting => self.show_ways_to_play(),
            ServerMessage::Start(Start { game, me, opponent, board, .. }) => {
                (self.phase, self.seen) = (Phase::TheirTurn(game), board);
                let (name, opponent) =
                    (escape(self.link.name()), wording::name_and_rating(&opponent));
                print_line(format_args!(
                    "\nGame {game}: you, {name}, are {me} against {opponent}."
                ))?;
                if board.turn() != Some(me) {
                    console::note(format_args!("Waiting for {}'s move…", me.other()));
                }
            }
            ServerMessage::Invitation(invitation) => {
                let Invitation { board, me, .. } = invitation;
                print_line(format_args!("\n{}", Diagram::since(self.seen, board, me.other())))?;
                (self.phase, self.seen) = (Phase::MyTurn(invitation), board);
                self.ask()?;
            }
            ServerMessage::Opponent { status, .. } => self.hear_of_opponent(status)?,
            ServerMessage::Error(problem) => console::warn(problem),
            _ => {}
        }
        Ok(())
    }

    fn hear_of_opponent(&mut self, status: Status) -> io::Result<()> {
        let news = match status {
            Status::WantsRematch => "Your opponent wants a rematch.",
            Status::Away => "Your opponent has lost the connection, and may come back.",
            Status::Back => "Your opponent is back.",
            Status::Left => {
                self.phase = Phase::Done;
                "Your opponent has left."
            }
            _ => return Ok(()),
        };
        console::note(format_args!("\n{news}"));
        self.ask()
    }

    fn read(&mut self, line: Option<&str>) -> io::Result<()> {
        let word = line.map(str::to_lowercase);
        match (self.phase, word.as_deref()) {
            (Phase::MyTurn(invitation), _) => self.read_move(&invitation, line)?,
            (Phase::AskedForRematch(game), Some("y" | "yes")) => {
                self.link.rematch(game);
                self.phase = Phase::WaitingForRematch;
            }
            (Phase::AskedForRematch(_), _) | (_, None | Some("quit" | "exit" | "q")) => {
                self.phase = Phase::Done;
            }
            (_, Some("")) => {}
            (Phase::TheirTurn(game), Some("resign")) => self.link.resign(game),
            (Phase::Waiting, Some("help" | "?")) => self.show_ways_to_play(),
            (Phase::Waiting, Some(word)) => self.read_level(word)?,
            _ => print_line("It is not your turn. You can `resign` a game, or `quit`.")?,
        }
        Ok(())
    }

    fn read_move(&mut self, invitation: &Invitation, line: Option<&str>) -> io::Result<()> {
        match prompt::interpret(line, invitation.board)? {
            None => return self.ask(),
            Some(Intent::Quit) => {
                self.phase = Phase::Done;
                return Ok(());
            }
            Some(Intent::Play(square)) => self.link.play(invitation, square),
            Some(Intent::Resign) => self.link.resign(invitation.game),
        }
        self.phase = Phase::TheirTurn(invitation.game);
        Ok(())
    }

    fn read_level(&mut self, word: &str) -> io::Result<()> {
        match word.parse::<Level>() {
            Ok(level) => {
                let mut seek = self.seek.clone();
                seek.house = Some(level);
                self.link.seek(seek);
                Ok(())
            }
            Err(unknown) => print_line(format_args!("No game yet, and {unknown}; or `quit`.")),
        }
    }

    /// Asks the open question, if there is one.
    fn ask(&self) -> io::Result<()> {
        match self.phase {
            Phase::MyTurn(invitation) => prompt::ask(&format!("Your move ({}):", invitation.me)),
            Phase::AskedForRematch(_) => prompt::ask("Rematch? [y/N]"),
            _ => Ok(()),
        }
    }

    fn show_ways_to_play(&self) {
        let (address, room) = (self.link.address(), self.seek.room.as_deref());
        let house = if prompt::is_interactive() {
            "type a level: first, random, careful, perfect or cunning"
        } else {
            "start again with --vs perfect"
        };
        console::note(format_args!(
            "Waiting for an opponent on {address}.\n  \
             a friend:       {}\n  \
             in a terminal:  {}\n  \
             a bot:          {}\n  \
             the house bot:  {house}",
            address.page(room),
            address.command("--human", room),
            address.command("--bot", room),
        ));
        if address.is_local() {
            console::note(
                "For a friend on another machine, start the server with --listen 0.0.0.0:PORT.",
            );
        }
    }
}
