//! What one player's author is told. It names no other player.

use std::fmt::{self, Display, Formatter};
use std::path::Path;

use super::example::ExampleText;
use super::grade_words;
use super::lost_game::GameText;
use super::prose::{counted, thousands, wrapped};
use super::requirements::requirements;
use super::suggestions::flags_for_one_side;
use crate::arena::answered::Flaw;
use crate::arena::check::{GradedPlayer, MOST_TIMEOUTS};
use crate::arena::defeat::Defeat;
use crate::arena::findings::{Example, Finding};
use crate::arena::grade::{StopReason, Verdict};
use crate::arena::positions::positions;
use crate::arena::rubric::Criterion;
use crate::escape::{escape, escape_lines};
use crate::player::{Call, Spelling};

pub struct Feedback<'a> {
    pub graded: &'a GradedPlayer,
    /// The file's path is shown relative to this folder.
    pub folder: &'a Path,
}

impl Display for Feedback<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let GradedPlayer { grade, info, move_time, .. } = self.graded;
        self.heading(f)?;
        if let StopReason::DidNotLoad(error) = &grade.stop_reason {
            let error = escape_lines(&error.to_string()).replace('\n', "\n  ");
            return write!(f, "\n\nYour player could not be tried:\n\n  {error}");
        }
        write!(f, "\n\n{}", wrapped(&self.how_much_was_asked()))?;
        write!(f, "\n\n{}", requirements(grade, &info.call, *move_time))?;
        self.advice(f)?;
        self.whether_it_can_be_beaten(f)?;
        for (flaw, finding) in grade.failing_flaws() {
            let title = counted(finding.count, grade_words::flaw(flaw));
            write!(f, "\n\n\n== {title} ==")?;
            if flaw == Flaw::Blunder {
                write!(f, "\nA blunder gives away a win or a draw that best play would keep.")?;
            }
            write!(f, "\n{}", wrapped(&self.whether_it_matters(finding)))?;
            for example in &finding.examples {
                self.example(example, flaw, f)?;
            }
        }
        if grade.verdict() == Verdict::Pass {
            self.beyond_the_requirements(f)?;
        }
        self.notes(f)
    }
}

impl Feedback<'_> {
    fn spelling(&self) -> Spelling {
        let GradedPlayer { grade, info, .. } = self.graded;
        grade.spelling.unwrap_or_else(|| info.call.usual_spelling())
    }

    fn heading(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let GradedPlayer { name, info, grade, .. } = self.graded;
        writeln!(f, "Tic-tac-toe feedback for {}\n", escape(name))?;
        let file = self.graded.short_file(self.folder);
        if let Some(file) = file {
            writeln!(f, "File:      {}", escape(&file.to_string_lossy()))?;
        }
        if let Some(language) = &info.language {
            writeln!(f, "Language:  {}", escape(language))?;
        }
        match (&info.call, info.call.describe()) {
            (Call::Program(_), _) if file.is_some() => {
                writeln!(f, "Calls:     for a shell in the file's own folder")?;
            }
            (Call::Python(_) | Call::Adapter(_), Some(called_as)) => {
                writeln!(f, "Called as: {}", escape(&called_as))?;
            }
            _ => {}
        }
        let (points, most) = (grade.points(), grade.rubric.max_points());
        write!(f, "Result:    {}, {points} out of {most}", grade.verdict())
    }

    fn how_much_was_asked(&self) -> String {
        let asked = thousands(self.graded.grade.positions());
        let all = thousands(positions(&self.graded.grade.marks()).count());
        let which = match self.graded.grade.marks()[..] {
            [side] => format!("in which {side} is to move"),
            _ => "that a game can reach".into(),
        };
        let why = match self.graded.grade.stop_reason {
            StopReason::TooManyTimeouts => {
                format!("Grading ends once it has run out of time or memory {MOST_TIMEOUTS} times.")
            }
            StopReason::OutOfBudget => "Then the time for grading it ran out.".into(),
            StopReason::Interrupted => {
                "Then grading was stopped, so this result is partial.".into()
            }
            StopReason::AskedAll | StopReason::DidNotLoad(_) => {
                return format!("Your player was tried on all {all} positions {which}.");
            }
        };
        let rest =
            if self.graded.grade.unasked_earn_nothing { " The rest earn no points." } else { "" };
        format!(
            "Your player was tried on {asked} of the {all} positions, fullest first. {why}{rest}"
        )
    }

    fn advice(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let GradedPlayer { grade, info, .. } = self.graded;
        if grade.rubric.requires(Criterion::Wins) && grade.lost_chances_without_a_move() {
            write!(f, "\n\nWhere there was no valid answer, no win or block was made either.")?;
        }
        if let Some(cause) = grade.cause() {
            let advice = wrapped(&grade_words::cause_in_full(cause, &info.call, self.spelling()));
            write!(f, "\n\nLikely cause: {}.\n{advice}", grade_words::cause_in_short(cause))?;
        }
        if grade.would_pass_as_a_search() {
            write!(f, "\n\nIf the homework asks only for a search, --rubric minimax passes it.")?;
        }
        if let Some(side) = grade.only_good_side() {
            let advice = format!(
                "It seems to be written for {side} alone. If the homework asks no more than that, \
                 it passes with {}.",
                flags_for_one_side(side, grade.passes_as(side))
            );
            write!(f, "\n\n{}", wrapped(&advice))?;
        }
        Ok(())
    }

    fn whether_it_can_be_beaten(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let grade = &self.graded.grade;
        write!(f, "\n\n\n== Can it be beaten? ==\n")?;
        match (grade.shortest_defeat(), grade.can_lose()) {
            (Some(defeat), _) => self.defeat(defeat, f),
            (None, Some(_)) => {
                write!(f, "No. Going by the answers that it gave, nobody can beat it.")
            }
            (None, None) => write!(f, "That is unknown, since too few positions were tried."),
        }
    }

    fn defeat(&self, defeat: &Defeat, f: &mut Formatter<'_>) -> fmt::Result {
        let Defeat { me, moves, mistake } = defeat;
        let is_forfeit = moves.board().outcome().is_none();
        let how = match (is_forfeit, moves.is_empty()) {
            (true, true) => "it makes no valid first move, and so loses at once.",
            (true, false) => "it makes no valid move after this beginning, and so loses:",
            (false, _) => "it loses this game, which is one of the shortest:",
        };
        write!(f, "Yes. As {me} {how}{}", GameText { moves: *moves, spelling: self.spelling() })?;
        let rubric = &self.graded.grade.rubric;
        let costs_points = rubric.requires(Criterion::NeverLoses)
            || Flaw::ALL.iter().any(|&it| mistake.has(it) && rubric.requires(it.criterion()));
        let cost = if costs_points { "" } else { ", though this move costs no points" };
        write!(f, "\n\nThis is where it goes wrong{cost}:")?;
        let flaw = if mistake.legal().is_some() { Flaw::Blunder } else { Flaw::Illegal };
        self.example(&Example { asked: mistake.clone(), in_own_games: false }, flaw, f)
    }

    fn example(&self, example: &Example, flaw: Flaw, f: &mut Formatter<'_>) -> fmt::Result {
        let call = &self.graded.info.call;
        write!(f, "\n{}", ExampleText { example, flaw, call, spelling: self.spelling() })
    }

    /// For a player that passes: how far it is from perfect play.
    fn beyond_the_requirements(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(blunders) = self.graded.grade.findings.get(&Flaw::Blunder) else { return Ok(()) };
        write!(f, "\n\n\n== Beyond the requirements ==\n")?;
        let text = format!(
            "In {} its move gives away a win or a draw that looking further ahead would keep. \
             That costs no points. {}",
            counted(blunders.count, "position"),
            self.whether_it_matters(blunders)
        );
        write!(f, "{}", wrapped(&text))?;
        // Where it can be beaten, one of them has been shown already.
        if let Some(simplest) = blunders.examples.first()
            && self.graded.grade.shortest_defeat().is_none()
        {
            self.example(simplest, Flaw::Blunder, f)?;
        }
        Ok(())
    }

    fn notes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let GradedPlayer { info, grade, .. } = self.graded;
        if let Some(slowest) = &grade.slowest {
            let millis = slowest.answer.took.as_secs_f64() * 1e3;
            write!(f, "\n\n\n== Slowest move: {millis:.1} ms ==")?;
            if let Some(call) = info.call.write(slowest.board) {
                write!(f, "\n  {}", escape(&call))?;
            }
        }
        if !info.notes.is_empty() {
            write!(f, "\n\n\n== How your file was loaded ==")?;
        }
        for note in &info.notes {
            write!(f, "\n  {}", escape(note))?;
        }
        Ok(())
    }

    /// Whether a flaw matters in play. A player that uses chance may go other ways another time.
    fn whether_it_matters(&self, finding: &Finding) -> String {
        let lead = "Going by the answers that it gave,";
        match (finding.in_own_games, finding.count) {
            (_, all) if all == positions(&self.graded.grade.marks()).count() => {
                "That is every position.".into()
            }
            (None, _) => {
                "Not every position was tried, so it is unknown whether this can come up in \
            your player's own games."
                    .into()
            }
            (Some(0), _) => format!(
                "{lead} this cannot come up in your player's own games, only in positions that it \
             would avoid."
            ),
            (Some(own), all) if own == all => {
                format!("{lead} this can come up in your player's own games.")
            }
            (Some(own), _) => {
                format!(
                    "{lead} {} of these can come up in your player's own games.",
                    thousands(own)
                )
            }
        }
    }
}
