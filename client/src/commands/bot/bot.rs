//! Puts the session's turns to a player, and prints the results.

use std::io;
use std::pin::pin;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use futures_util::future::{Fuse, FusedFuture, FutureExt};
use tokio::time::{MissedTickBehavior, interval, timeout};
use ttt_protocol::internal::AnyLevel;

use super::failures::{Failures, MOST_IN_A_ROW};
use super::jobs::{Done, Job, Jobs};
use crate::commands::advice::command_to_try_a_player;
use crate::escape::{escape, escape_json, escape_lines};
use crate::online::{self, GameResult, Link, OpenTurn, Session, SessionEvent};
use crate::player::{Answer, Fault, GameEnd, Player, Readiness};
use crate::signals::StopSignals;
use crate::{console, tournament_words, wording};

/// How long a player that is still thinking after the last game gets to show what went wrong.
const LAST_ANSWER_TIME: Duration = Duration::from_secs(1);

/// How often a bot that waits for a game looks whether its player still runs.
const LOOK_AT_PLAYER_EVERY: Duration = Duration::from_millis(250);

pub struct Bot {
    link: Link,
    session: Session,
    json: bool,
    jobs: Jobs,
    failures: Failures,
    /// The running job is [`Job::GetReady`].
    is_getting_ready: bool,
    is_done: bool,
}

impl Bot {
    pub fn new(link: Link, session: Session, json: bool) -> Self {
        let failures = Failures::new(Instant::now());
        Self {
            link,
            session,
            json,
            jobs: Jobs::default(),
            failures,
            is_getting_ready: false,
            is_done: false,
        }
    }

    pub async fn run(mut self, player: Player, stop: &mut StopSignals) -> anyhow::Result<()> {
        let outcome = stop.unless_requested(self.play(&player)).await;
        let has_games_to_go = self.session.has_games_to_go();
        let finish = async {
            self.jobs.tell_ends(&player).await;
            player.finish().await;
        };
        tokio::join!(online::leave(self.link, self.session), finish);
        match outcome {
            Some(result) => result,
            None if has_games_to_go => bail!("stopped before all games were played"),
            None => Ok(()),
        }
    }

    /// The link is served while the player thinks: it must ping, and hear of games that end.
    async fn play(&mut self, player: &Player) -> anyhow::Result<()> {
        let mut running_job = pin!(Fuse::terminated());
        let mut look_at_player = interval(LOOK_AT_PLAYER_EVERY);
        look_at_player.set_missed_tick_behavior(MissedTickBehavior::Delay);
        while !self.is_done {
            ensure!(
                !(self.session.stays() && self.failures.are_too_many()),
                "the player has failed {MOST_IN_A_ROW} times in a row, so the bot takes no more \
                 games; `ttt-client {}` shows what is wrong",
                command_to_try_a_player(self.session.variant())
            );
            if running_job.is_terminated() {
                let next = self.jobs.pop(&self.session);
                self.is_getting_ready = next == Some(Job::GetReady);
                if let Some(job) = next {
                    running_job.set(job.run(player, self.jobs.fair_share()).fuse());
                }
            }
            tokio::select! {
                event = online::next_event(&mut self.link, &mut self.session) => {
                    self.on_event(event?)?;
                }
                done = &mut running_job => {
                    let why = "the player no longer starts, so the bot takes no more games";
                    self.on_done(done.context(why)?);
                }
                _ = look_at_player.tick(), if self.session.awaits_a_game() => self.look_at_player(),
            }
        }
        // The server may call a time-out just before the player's own clock does.
        if !running_job.is_terminated()
            && let Ok(Ok(done)) = timeout(LAST_ANSWER_TIME, running_job).await
        {
            self.on_done(done);
        }
        Ok(())
    }

    fn on_event(&mut self, event: SessionEvent) -> io::Result<()> {
        match event {
            SessionEvent::Waiting if self.session.games_played() == 0 => self.note_waiting(),
            SessionEvent::Started { game, is_resumed: false, .. } => self.jobs.begin(game),
            SessionEvent::YourTurn(turn) => self.jobs.turn(turn),
            SessionEvent::Ended { result, .. } => {
                let GameResult { game, me, moves, ending, score, .. } = result;
                self.jobs.end(game, Some(GameEnd { me, moves, ending, score }));
                self.failures.on_game_over(&result);
                self.print(&result)?;
            }
            SessionEvent::Abandoned { game, why } => {
                self.jobs.end(game, None);
                console::warn(why);
            }
            SessionEvent::Reconnecting { cause } => {
                console::warn(format_args!("{cause}; reconnecting"));
            }
            SessionEvent::Reconnected => console::note("Reconnected."),
            SessionEvent::Warning(warning) => console::warn(warning),
            SessionEvent::Entry(entry) => {
                console::note(tournament_words::entry(&entry, self.session.name()));
            }
            SessionEvent::GoalReached => {
                self.is_done = true;
                self.print_rank()?;
            }
            SessionEvent::Waiting
            | SessionEvent::Changed
            | SessionEvent::Watching { .. }
            | SessionEvent::Started { .. }
            | SessionEvent::OpponentAway
            | SessionEvent::OpponentBack
            | SessionEvent::OpponentRenamed { .. }
            | SessionEvent::EarlierRequest { .. }
            | SessionEvent::Rematch(_) => {}
        }
        Ok(())
    }

    fn note_waiting(&self) {
        let name = escape(self.session.name());
        let player = self.session.sought_player();
        let whom = wording::sought(player);
        console::note(format_args!("{name} waits for {whom} on {}.", self.link.address()));
        if player.is_some() {
            let levels = AnyLevel::in_words(self.session.variant());
            console::note(format_args!("For the house, --vs takes a level: {levels}."));
        }
    }

    fn look_at_player(&mut self) {
        if self.is_getting_ready && self.session.stays() {
            // Its restart takes a while, and a new game's clock would run meanwhile.
            self.session.stop_seeking();
        } else {
            self.jobs.get_ready();
        }
    }

    fn on_done(&mut self, Done { readiness, answered }: Done) {
        if self.session.stays() && !self.session.is_seeking() {
            self.session.seek_again();
        }
        if let Readiness::HadEnded(status) = readiness {
            console::warn(format_args!("the player had ended with {status}; it was started again"));
            self.failures.on_restart(Instant::now());
        }
        let Some((turn, answer)) = answered else { return };
        self.on_answer(&turn, &answer);
        // To decline a game, such as one that an earlier client has left, is no failure.
        if answer.choice.as_ref().is_err_and(|fault| !matches!(fault, Fault::Declined(_))) {
            self.failures.on_fault();
            // Then its restart costs the next game no time.
            if self.session.awaits_a_game() {
                self.jobs.get_ready();
            }
        }
    }

    fn on_answer(&mut self, open: &OpenTurn, answer: &Answer) {
        if !answer.output.is_empty() {
            console::note(escape_lines(answer.output.trim_end()));
        }
        let game = open.game;
        let ran_out = open.turn.time.is_some_and(|time| open.since.elapsed() > time);
        match &answer.choice {
            Ok(_) if ran_out && !self.session.is_open(open) => {
                console::warn(format_args!(
                    "game {game}: its clock ran while the player was busy with other games"
                ));
            }
            Ok(square) => self.session.play(open, *square, Instant::now()),
            // The server's clock has run out too.
            Err(late @ Fault::TimedOut(_)) => console::warn(format_args!("game {game}: {late}")),
            Err(fault) => {
                console::warn(format_args!("giving up game {game}: {fault}"));
                self.session.resign(game);
            }
        }
    }

    fn print_rank(&self) -> io::Result<()> {
        let Some(entry) = self.session.final_entry() else { return Ok(()) };
        let rank = tournament_words::entry(entry, self.session.name());
        if self.json {
            console::note(rank);
            return Ok(());
        }
        console::print_line(rank)
    }

    fn print(&self, result: &GameResult) -> io::Result<()> {
        if self.json {
            return console::print_line(escape_json(&result.line));
        }
        let GameResult { game, me, moves, .. } = result;
        let ending = wording::ending(result.ending);
        let name = escape(self.session.name());
        let opponent = wording::name_and_rating(&result.opponent);
        let told = format!("Game {game}: {ending}. {name} played {me} against {opponent}");
        if moves.is_empty() {
            console::print_line(told)
        } else {
            console::print_line(format_args!("{told}: {moves}"))
        }
    }
}
