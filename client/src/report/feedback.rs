//! What one player's author is told. It names no other player.

use std::fmt::{self, Display, Formatter};
use std::path::Path;
use std::time::Duration;

use humantime::format_duration;

use super::example::ExampleText;
use super::grade_words;
use super::prose::{counted, thousands, wrapped};
use super::text_table::{Cell, TextTable};
use crate::arena::answered::Flaw;
use crate::arena::check::{GradedPlayer, MOST_TIMEOUTS};
use crate::arena::findings::{Example, Finding};
use crate::arena::grade::{Requirements, Share, StopReason, Verdict};
use crate::arena::positions::POSITIONS;
use crate::escape::{escape, escape_lines};
use crate::player::{Call, Spelling};

pub struct Feedback<'a> {
    pub graded: &'a GradedPlayer,
    /// The file's path is shown relative to this folder.
    pub folder: &'a Path,
    pub move_time: Duration,
}

impl Display for Feedback<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let grade = &self.graded.grade;
        self.heading(f)?;
        if let StopReason::DidNotLoad(error) = &grade.stop_reason {
            let error = escape_lines(&error.to_string()).replace('\n', "\n  ");
            return write!(
                f,
                "\n\nYour player does not load, so it could not be tried:\n\n  {error}"
            );
        }
        write!(f, "\n\n{}\n\n{}", wrapped(&self.how_much_was_asked()), self.requirements())?;
        if grade.lost_chances_without_a_move() {
            write!(f, "\n\nWhere there was no valid answer, no win or block was made either.")?;
        }
        if let Some(cause) = &grade.cause {
            let advice = wrapped(&grade_words::cause_in_full(cause, self.spelling()));
            write!(f, "\n\nLikely cause: {}.\n{advice}", grade_words::cause_in_short(cause))?;
        }
        for (flaw, finding) in grade.failing_flaws() {
            let title = counted(finding.count, grade_words::flaw(flaw));
            write!(f, "\n\n\n== {title} ==\n{}", wrapped(&whether_it_matters(finding)))?;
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
        let GradedPlayer { spec, name, info, grade } = self.graded;
        writeln!(f, "Tic-tac-toe feedback for {}\n", escape(name))?;
        if let Some(file) = spec.file().and_then(|file| file.strip_prefix(self.folder).ok()) {
            writeln!(f, "File:      {}", escape(&file.to_string_lossy()))?;
        }
        if let Some(language) = &info.language {
            writeln!(f, "Language:  {}", escape(language))?;
        }
        if spec.file().is_some() && matches!(info.call, Call::Program(_)) {
            writeln!(f, "Calls:     for a shell in the file's own folder")?;
        }
        write!(f, "Result:    {}, {} out of 100", grade.verdict(), grade.score())
    }

    fn how_much_was_asked(&self) -> String {
        let asked = thousands(self.graded.grade.positions());
        let all = thousands(POSITIONS.len());
        let why = match self.graded.grade.stop_reason {
            StopReason::TooManyTimeouts => {
                format!("Grading ends once it has run out of time or memory {MOST_TIMEOUTS} times.")
            }
            StopReason::OutOfBudget => "Then the time for grading it ran out.".into(),
            StopReason::Interrupted => {
                "Then grading was stopped, so this result is partial.".into()
            }
            StopReason::AskedAll | StopReason::DidNotLoad(_) => {
                return format!(
                    "Your player was tried on all {all} positions that a game can reach."
                );
            }
        };
        format!("Your player was tried on {asked} of the {all} positions, fullest first. {why}")
    }

    fn requirements(&self) -> String {
        let sides = &self.graded.grade.sides;
        let cell = |Share { right, of }| match (of, of - right) {
            (0, _) => Cell::text("not tried"),
            (_, 0) => Cell::text("met"),
            (_, wrong) => {
                Cell::text(format!("NOT MET in {} of {}", thousands(wrong), thousands(of)))
            }
        };
        let row = |title: &str, share: fn(&Requirements) -> Share| {
            vec![Cell::text(title), cell(share(&sides.x)), cell(share(&sides.o))]
        };
        let in_time = format!("Answers within {}", format_duration(self.move_time));
        let rows = [
            row("Makes valid moves", |side| side.valid),
            row("Wins when it can", |side| side.wins),
            row("Blocks otherwise", |side| side.blocks),
            row(&in_time, |side| side.in_time),
        ];
        TextTable::new(["Requirement", "As X (me = 1)", "As O (me = 2)"], rows).to_text()
    }

    fn example(&self, example: &Example, flaw: Flaw, f: &mut Formatter<'_>) -> fmt::Result {
        let call = &self.graded.info.call;
        write!(f, "\n{}", ExampleText { example, flaw, call, spelling: self.spelling() })
    }

    /// For a player that passes: how far it is from perfect play.
    fn beyond_the_requirements(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "\n\n\n== Beyond the requirements ==\n")?;
        let Some(blunders) = self.graded.grade.findings.get(&Flaw::Blunder) else {
            return write!(f, "It plays perfectly: nobody can beat it.");
        };
        let text = format!(
            "In {} its move gives away a win or a draw that looking further ahead would keep. \
             That costs no points. {}",
            counted(blunders.count, "position"),
            whether_it_matters(blunders)
        );
        write!(f, "{}", wrapped(&text))?;
        if let Some(simplest) = blunders.examples.first() {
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
}

/// Whether a flaw matters in play. A player that uses chance may go other ways another time.
fn whether_it_matters(finding: &Finding) -> String {
    let lead = "Going by the answers that it gave,";
    match (finding.in_own_games, finding.count) {
        (_, all) if all == POSITIONS.len() => "That is every position.".into(),
        (None, _) => "Not every position was tried, so it is unknown whether this can come up in \
            your player's own games."
            .into(),
        (Some(0), _) => format!(
            "{lead} this cannot come up in your player's own games, only in positions that it \
             would avoid."
        ),
        (Some(own), all) if own == all => {
            format!("{lead} this can come up in your player's own games.")
        }
        (Some(own), _) => {
            format!("{lead} {} of these can come up in your player's own games.", thousands(own))
        }
    }
}
