//! `--bot`: puts the server's invitations to a player, and prints the results.

use std::collections::{HashMap, VecDeque};
use std::io;
use std::pin::pin;
use std::time::{Duration, Instant};

use anyhow::bail;
use futures_util::future::{Fuse, FusedFuture, FutureExt};
use tokio::time::timeout;
use ttt_protocol::wire::{
    Code, GameId, GameOver, Invitation, Reason, Seek, ServerMessage, Start, Status,
};

use crate::console::{self};
use crate::escape::{escape, escape_lines};
use crate::online::{Event, Link};
use crate::player::{Answer, Fault, Player, Question};
use crate::signals::StopSignals;
use crate::wording;

/// How long a player that is still thinking after the last game gets to show what went wrong.
const LAST_WORDS_TIME: Duration = Duration::from_secs(1);

/// When the bot is done.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// After one game, and as many rematches as a person asks for.
    OneOpponent,
    Series(u64),
    Stay,
}

pub struct Bot {
    link: Link,
    seek: Seek,
    goal: Goal,
    json: bool,
    games: HashMap<GameId, Start>,
    /// Oldest first, each with the time that it came; one for a game at most.
    invitations: VecDeque<(Invitation, Instant)>,
    counted: u64,
    done: bool,
}

impl Bot {
    pub fn new(mut link: Link, seek: Seek, goal: Goal, json: bool) -> Self {
        if goal == Goal::Stay {
            link.reconnect_for_ever();
            link.take_up_or_seek(seek.clone());
        } else {
            link.seek(seek.clone());
        }
        let (games, invitations) = (HashMap::new(), VecDeque::new());
        Self { link, seek, goal, json, games, invitations, counted: 0, done: false }
    }

    pub async fn run(mut self, player: Player, stop: &mut StopSignals) -> anyhow::Result<()> {
        let outcome = stop.unless_requested(self.play(player)).await;
        let had_enough = self.goal == Goal::Stay || self.has_enough();
        self.link.quit().await;
        match outcome {
            None if !had_enough => bail!("stopped before all games were played"),
            outcome => outcome.unwrap_or(Ok(())),
        }
    }

    /// The link is served while the player thinks: it must ping, and hear of games that end.
    async fn play(&mut self, player: Player) -> anyhow::Result<()> {
        let mut idle = Some(player);
        let mut busy = pin!(Fuse::terminated());
        while !self.done {
            if let Some(player) = idle.take_if(|_| self.has_invitation()) {
                busy.set(work(player, self.invitations.pop_front()).fuse());
            }
            tokio::select! {
                event = self.link.next() => self.hear(event?)?,
                (player, answered) = &mut busy => match answered {
                    Some((invitation, answer)) => {
                        self.answer(&invitation, &answer);
                        busy.set(work(player, None).fuse());
                    }
                    None => idle = Some(player),
                },
            }
        }
        // The server may call a time-out just before the player's own clock does.
        if !busy.is_terminated()
            && let Ok((_, Some((invitation, answer)))) = timeout(LAST_WORDS_TIME, busy).await
        {
            self.answer(&invitation, &answer);
        }
        Ok(())
    }

    /// Drops the oldest invitations while they are no longer due.
    fn has_invitation(&mut self) -> bool {
        while self.invitations.pop_front_if(|(oldest, _)| !self.link.is_due(oldest)).is_some() {}
        !self.invitations.is_empty()
    }

    fn answer(&mut self, invitation: &Invitation, answer: &Answer) {
        if !answer.output.is_empty() {
            console::note(escape_lines(answer.output.trim_end()));
        }
        let game = invitation.game;
        match &answer.choice {
            Ok(_)
                if !self.link.is_due(invitation)
                    && answer.took > Duration::from_millis(invitation.time_ms) =>
            {
                console::warn(format_args!(
                    "game {game}: its clock ran while the player was busy with other games"
                ));
            }
            Ok(square) => self.link.play(invitation, *square),
            // The server's clock has run out too.
            Err(late @ Fault::TimedOut(_)) => console::warn(format_args!("game {game}: {late}")),
            Err(fault) => {
                console::warn(format_args!("giving up game {game}: {fault}"));
                self.link.resign(game);
            }
        }
    }

    fn hear(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Reconnecting { cause } => console::warn(format_args!("{cause}; reconnecting")),
            Event::Reconnected => console::note("Reconnected."),
            Event::Ended { result, line, rematch } => {
                self.print(&result, &line)?;
                self.forget(result.game);
                self.counted += u64::from(result.reason != Reason::Aborted);
                let series_over = matches!(self.goal, Goal::Series(_)) && self.has_enough();
                // Seeking again would turn down a person's rematch.
                if !rematch || series_over {
                    self.move_on();
                }
            }
            Event::Abandoned { game, why } => {
                console::warn(why);
                self.forget(game);
                self.move_on();
            }
            Event::Message(message) => self.hear_message(message),
        }
        Ok(())
    }

    fn hear_message(&mut self, message: ServerMessage) {
        match message {
            ServerMessage::Waiting if self.counted == 0 => {
                let (name, address) = (escape(self.link.name()), self.link.address());
                console::note(format_args!("{name} waits for an opponent on {address}."));
            }
            ServerMessage::Start(start) => drop(self.games.insert(start.game, start)),
            ServerMessage::Invitation(invitation) => {
                self.invitations.retain(|(queued, _)| queued.game != invitation.game);
                self.invitations.push_back((invitation, Instant::now()));
            }
            ServerMessage::Opponent { game, status: Status::WantsRematch, .. } => {
                self.link.rematch(game);
            }
            ServerMessage::Opponent { status: Status::Left, .. } => self.move_on(),
            // It is harmless when a move crosses the end of its game.
            ServerMessage::Error(problem) if problem.code != Code::UnknownGame => {
                console::warn(problem);
            }
            _ => {}
        }
    }

    fn forget(&mut self, game: GameId) {
        self.games.remove(&game);
        self.invitations.retain(|(queued, _)| queued.game != game);
    }

    fn has_enough(&self) -> bool {
        match self.goal {
            Goal::OneOpponent => self.counted >= 1,
            Goal::Series(games) => self.counted >= games,
            Goal::Stay => false,
        }
    }

    /// Follows the last game with one opponent.
    fn move_on(&mut self) {
        self.done = self.has_enough();
        if !self.done && self.goal != Goal::Stay {
            self.link.seek(self.seek.clone());
        }
    }

    fn print(&self, result: &GameOver, line: &str) -> io::Result<()> {
        if self.json {
            return console::print_line(line);
        }
        let sides = self.games.get(&result.game).map(|Start { me, opponent, .. }| {
            format!(
                " {} played {me} against {}:",
                escape(self.link.name()),
                wording::name_and_rating(opponent)
            )
        });
        let (game, ending, moves) = (result.game, wording::ending(result.ending()), result.moves);
        let told = format!("Game {game}: {ending}.{} {moves}", sides.unwrap_or_default());
        console::print_line(told.trim_end_matches([' ', ':']))
    }
}

/// Puts an invitation to the player, or without one lets it recover from a fault.
async fn work(
    player: Player,
    queued: Option<(Invitation, Instant)>,
) -> (Player, Option<(Invitation, Answer)>) {
    let Some((invitation, came)) = queued else {
        player.ready().await;
        return (player, None);
    };
    let Some(turn) = invitation.turn() else { return (player, None) };
    let answer =
        player.ask(Question { game: Some(invitation.game), turn, waited: came.elapsed() }).await;
    (player, Some((invitation, answer)))
}
