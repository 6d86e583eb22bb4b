//! Tells a person the session's events, and makes commands of the lines that are typed.

use std::io;
use std::time::Instant;

use ttt_protocol::internal::{AnyBoard, AnyLevel, excerpt};
use ttt_protocol::wire::Variant;

use super::notes;
use crate::console::prompt::{self, Intent};
use crate::console::{self, print_line, print_result};
use crate::escape::escape;
use crate::online::{self, Link, OpenTurn, Rematch, Session, SessionEvent, Stage};
use crate::signals::StopSignals;
use crate::{tournament_words, wording};

pub struct LineMode {
    link: Link,
    session: Session,
    /// The board as it was last told, so that the opponent's move can be pointed out.
    seen: AnyBoard,
    /// What an entrant was last told would happen next.
    outlook: String,
    is_done: bool,
}

/// A question that waits for the person's answer.
enum Prompt {
    Move(OpenTurn),
    Rematch,
}

impl LineMode {
    pub fn new(link: Link, session: Session) -> Self {
        Self {
            link,
            session,
            seen: AnyBoard::empty(Variant::Classic),
            outlook: String::new(),
            is_done: false,
        }
    }

    pub async fn run(mut self, stop: &mut StopSignals) -> anyhow::Result<()> {
        let played = stop.unless_requested(self.play()).await.unwrap_or(Ok(()));
        let resigned = online::leave(self.link, self.session).await;
        played?;
        if let Some(result) = resigned {
            print_result(result.moves, result.ending)?;
        }
        Ok(())
    }

    async fn play(&mut self) -> anyhow::Result<()> {
        while !self.is_done {
            // A script has typed ahead, so its lines are kept for when they are asked for.
            let reads = self.prompt().is_some() || prompt::is_interactive();
            tokio::select! {
                biased;
                event = online::next_event(&mut self.link, &mut self.session) => {
                    self.on_event(event?)?;
                }
                line = console::read_line(), if reads => self.on_line(line.as_deref())?,
            }
        }
        Ok(())
    }

    fn on_event(&mut self, event: SessionEvent) -> io::Result<()> {
        match event {
            SessionEvent::Waiting => self.show_ways_to_play(),
            SessionEvent::Watching { game, players } => {
                notes::occupied(game, &players, self.link.address());
            }
            SessionEvent::Started { game, me, opponent, board, .. } => {
                self.seen = board;
                let name = escape(self.session.name());
                let opponent = wording::name_and_rating(&opponent);
                print_line(format_args!(
                    "\nGame {game}: you, {name}, are {me} against {opponent}."
                ))?;
                if board.turn() != Some(me) {
                    console::note(format_args!("Waiting for {}'s move…", me.other()));
                }
            }
            SessionEvent::YourTurn(OpenTurn { turn, .. }) => {
                prompt::show_turn(self.seen, turn)?;
                self.seen = turn.board;
                self.show_prompt()?;
            }
            SessionEvent::OpponentAway => {
                self.tell("Your opponent has lost the connection, and may come back.")?;
            }
            SessionEvent::OpponentBack => self.tell("Your opponent is back.")?,
            SessionEvent::OpponentRenamed { old, new } => {
                self.tell(&wording::renamed(&old, &new))?;
            }
            SessionEvent::Ended { result, .. } => {
                print_result(result.moves, result.ending)?;
                notes::score(&result);
                self.end_if_no_game_can_follow();
                self.outlook.clear();
                self.show_prompt()?;
            }
            SessionEvent::Rematch(rematch) => self.on_rematch(rematch)?,
            SessionEvent::EarlierRequest { name, variant } => {
                let wish = wording::wish_for_rematch(&name, variant, self.session.variant());
                self.tell(&format!("{wish}. Between games, type `accept`."))?;
            }
            SessionEvent::Abandoned { why, .. } => {
                console::warn(why);
                self.is_done = !self.session.is_entrant();
            }
            SessionEvent::Reconnecting { cause } => {
                console::note(format_args!(
                    "\nConnection lost ({}); reconnecting…",
                    escape(&cause)
                ));
            }
            SessionEvent::Reconnected => console::note("Reconnected."),
            SessionEvent::Warning(warning) => console::warn(warning),
            SessionEvent::Entry(entry) => {
                print_line(tournament_words::entry(&entry, self.session.name()))?;
            }
            SessionEvent::Changed => {
                self.end_if_no_game_can_follow();
                self.tell_outlook();
            }
            SessionEvent::GoalReached => {
                self.is_done = true;
                if let Some(entry) = self.session.final_entry() {
                    print_line(tournament_words::entry(entry, self.session.name()))?;
                }
            }
        }
        Ok(())
    }

    /// Tells an entrant who is between games what happens next, if that is news.
    fn tell_outlook(&mut self) {
        let Some(tournament) = self.session.tournament() else { return };
        let outlook = tournament_words::outlook(tournament, self.session.name());
        if outlook != self.outlook && !matches!(self.session.stage(), Stage::Playing(_)) {
            console::note(&outlook);
            self.outlook = outlook;
        }
    }

    /// Without a rematch, an entrant still gets games, and a person may accept an earlier opponent.
    fn end_if_no_game_can_follow(&mut self) {
        let has_no_rematch = matches!(self.session.stage(), Stage::Over(_, Rematch::Off));
        let has_request = self.session.earlier_request().is_some() && prompt::is_interactive();
        if has_no_rematch && !has_request && !self.session.is_entrant() {
            self.is_done = true;
        }
    }

    fn on_rematch(&mut self, rematch: Rematch) -> io::Result<()> {
        self.end_if_no_game_can_follow();
        self.tell(match rematch {
            Rematch::Possible => "The offer of a rematch is withdrawn.",
            Rematch::TheyAsked => "Your opponent wants a rematch.",
            Rematch::WeAsked => "Your opponent is back, and has your offer.",
            Rematch::Standing => "Your opponent has left. Your offer stands until you `quit`.",
            Rematch::Off => "Your opponent has left, or the offer of a rematch has run out.",
        })
    }

    /// `None` is the end of input.
    fn on_line(&mut self, line: Option<&str>) -> io::Result<()> {
        let word = line.map(str::to_lowercase);
        match (self.prompt(), word.as_deref()) {
            (Some(Prompt::Move(turn)), _) => self.on_move(&turn, line)?,
            (_, Some("accept")) if self.session.earlier_request().is_some() => self.accept()?,
            (Some(Prompt::Rematch), Some("y" | "yes")) => self.session.ask_for_rematch(),
            (Some(Prompt::Rematch), _) | (None, None) => self.is_done = true,
            (None, Some(word)) if prompt::means_quit(word) => self.is_done = true,
            (None, Some("")) => {}
            (None, Some(word)) => self.on_word_out_of_turn(word)?,
        }
        Ok(())
    }

    fn accept(&mut self) -> io::Result<()> {
        self.session.accept_earlier_request();
        match self.session.accepted_request() {
            Some(name) => console::note(format_args!("Waiting for {}…", escape(name))),
            None => print_line("Finish this game first.")?,
        }
        Ok(())
    }

    fn on_move(&mut self, open: &OpenTurn, line: Option<&str>) -> io::Result<()> {
        match prompt::interpret(line, open.turn.board)? {
            Some(Intent::Play(square)) => self.session.play(open, square, Instant::now()),
            Some(Intent::Resign) => self.session.resign(open.game),
            Some(Intent::Quit) => self.is_done = true,
            None => self.show_prompt()?,
        }
        Ok(())
    }

    fn on_word_out_of_turn(&mut self, word: &str) -> io::Result<()> {
        match (self.session.stage(), word) {
            (Stage::Playing(seat), "resign") => self.session.resign(seat.game.id),
            (Stage::Seeking { .. } | Stage::Over(..), _) if self.session.is_entrant() => {
                print_line(format_args!("{} Wait, or `quit`.", self.outlook))?;
            }
            (Stage::Seeking { .. }, "help" | "?") => self.show_ways_to_play(),
            (Stage::Seeking { .. }, _) => self.on_level(word)?,
            (Stage::Over(_, Rematch::Off), _) => print_line("Type `accept`, or `quit`.")?,
            (Stage::Over(..), _) => print_line("You have asked for a rematch. Wait, or `quit`.")?,
            _ => print_line("It is not your turn. You can `resign` a game, or `quit`.")?,
        }
        Ok(())
    }

    fn on_level(&mut self, word: &str) -> io::Result<()> {
        let variant = self.session.variant();
        let Some(level) = word.parse().ok().filter(|level| AnyLevel::of(variant).contains(level))
        else {
            let (word, levels) = (excerpt(word, 40), AnyLevel::in_words(variant));
            return print_line(format_args!(
                "No game yet, and {word:?} is not a level; choose {levels}; or `quit`."
            ));
        };
        self.session.seek_house(level);
        Ok(())
    }

    fn prompt(&self) -> Option<Prompt> {
        match self.session.stage() {
            Stage::Playing(seat) => seat.open_turn.map(Prompt::Move),
            Stage::Over(_, rematch) if rematch.can_be_asked_for() => Some(Prompt::Rematch),
            _ => None,
        }
    }

    fn show_prompt(&self) -> io::Result<()> {
        match self.prompt() {
            Some(Prompt::Move(open)) => {
                prompt::ask_for_move(&format!("Your move ({})", open.turn.me), open.turn.board)
            }
            Some(Prompt::Rematch) => prompt::ask("Rematch? [y/N]"),
            None => Ok(()),
        }
    }

    /// Breaks in with some news, and asks the open question again.
    fn tell(&self, news: &str) -> io::Result<()> {
        console::note(format_args!("\n{news}"));
        self.show_prompt()
    }

    fn show_ways_to_play(&self) {
        notes::ways_to_play(&self.session, self.link.address());
    }
}
