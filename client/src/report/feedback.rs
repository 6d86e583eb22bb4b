//! What one player's author is told. It names no other player.

use std::fmt::{self, Display, Formatter};
use std::path::Path;
use std::time::Duration;

use humantime::format_duration;
use ttt_protocol::{Board, Square};

use super::words::{self, counted, thousands, wrapped};
use super::{Cell, Table};
use crate::arena::asked::{Asked, Flaw};
use crate::arena::check::{Checked, MOST_TIMEOUTS};
use crate::arena::findings::{Example, Finding};
use crate::arena::grade::{Requirements, Share, StopReason, Verdict};
use crate::arena::positions::POSITIONS;
use crate::escape::{escape, escape_lines};
use crate::player::{Call, Fault, Spelling};

/// How every feedback file begins.
pub(super) const OPENING: &str = "Tic-tac-toe feedback for ";

/// Lines of a player's output that are shown with a position.
const PRINTED_LINES: usize = 8;

pub struct Feedback<'a> {
    pub checked: &'a Checked,
    /// The file is named from here on.
    pub folder: &'a Path,
    pub move_time: Duration,
}

impl Display for Feedback<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let grade = &self.checked.grade;
        self.heading(f)?;
        if let StopReason::DidNotLoad(error) = &grade.stop_reason {
            let error = escape_lines(&error.to_string()).replace('\n', "\n  ");
            return write!(
                f,
                "\n\nYour player does not load, so it could not be tried:\n\n  {error}"
            );
        }
        write!(f, "\n\n{}\n\n{}", wrapped(&self.extent()), self.requirements())?;
        if grade.lost_chances_without_a_move() {
            write!(f, "\n\nWhere there was no valid answer, no win or block was made either.")?;
        }
        if let Some(cause) = &grade.cause {
            let advice = wrapped(&words::cause_in_full(cause, self.spelling()));
            write!(f, "\n\nLikely cause: {}.\n{advice}", words::cause_in_short(cause))?;
        }
        for (flaw, finding) in grade.faults() {
            let title = counted(finding.count, words::flaw(flaw));
            write!(f, "\n\n\n== {title} ==\n{}", wrapped(&reach(finding)))?;
            finding.examples.iter().try_for_each(|example| self.example(example, flaw, f))?;
        }
        if grade.verdict() == Verdict::Pass {
            self.beyond(f)?;
        }
        self.notes(f)
    }
}

impl Feedback<'_> {
    fn spelling(&self) -> Spelling {
        let Checked { grade, info, .. } = self.checked;
        grade.spelling.unwrap_or_else(|| info.call.usual_spelling())
    }

    fn heading(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Checked { spec, name, info, grade } = self.checked;
        writeln!(f, "{OPENING}{}\n", escape(name))?;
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

    fn extent(&self) -> String {
        let (asked, all) = (thousands(self.checked.grade.positions()), thousands(POSITIONS.len()));
        let why = match self.checked.grade.stop_reason {
            StopReason::TooManyTimeouts => format!("Grading ends after {MOST_TIMEOUTS} time-outs."),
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
        let sides = &self.checked.grade.sides;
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
        Table::new(["Requirement", "As X (me = 1)", "As O (me = 2)"], rows).to_text()
    }

    /// The board, with the facts beside it.
    fn example(&self, example: &Example, flaw: Flaw, f: &mut Formatter<'_>) -> fmt::Result {
        let asked = &example.asked;
        let own = if example.in_own_games { " Your own moves can lead here." } else { "" };
        let mut facts = vec![format!("You are {}.{own}", asked.me)];
        facts.extend(self.call(asked.board).map(|call| format!("Call:     {call}")));
        facts.push(match &asked.answer.choice {
            Ok(square) if asked.legal().is_some() => {
                format!("Answer:   {}", self.spelling().write(*square))
            }
            Ok(square) => format!("Answer:   {}, which is taken", self.spelling().write(*square)),
            Err(Fault::NotASquare(given)) => {
                format!("Answer:   {}, which is not a square", given.text)
            }
            Err(fault) => format!("Error:    {fault}"),
        });
        let label = if flaw == Flaw::Blunder { "Better:" } else { "Right:" };
        facts.push(format!("{label:10}{}", self.right_answers(asked, flaw)));
        let printed: Vec<_> = asked.answer.output.trim_end().lines().collect();
        let printed = &printed[printed.len().saturating_sub(PRINTED_LINES)..];
        let labels = ["Printed:"].into_iter().chain(std::iter::repeat(""));
        facts.extend(labels.zip(printed).map(|(label, line)| format!("{label:10}{line}")));

        let diagram = self.diagram(asked.board);
        let diagram: Vec<_> = diagram.lines().collect();
        writeln!(f)?;
        (0..diagram.len().max(facts.len())).try_for_each(|index| {
            let board = diagram.get(index).unwrap_or(&"");
            let fact = facts.get(index).map_or_else(String::new, |fact| escape(fact));
            write!(f, "\n{}", format!("  {board:13}{fact}").trim_end())
        })
    }

    fn call(&self, board: Board) -> Option<String> {
        self.checked.info.call.write(board)
    }

    fn diagram(&self, board: Board) -> String {
        if self.spelling() == Spelling::Name {
            return board.to_string();
        }
        let rows = board.rows().into_iter().enumerate().map(|(number, row)| {
            format!("\n{number} | {}", row.map(|cell| [".", "X", "O"][usize::from(cell)]).join(" "))
        });
        ["    0 1 2".to_owned()].into_iter().chain(rows).collect()
    }

    fn right_answers(&self, asked: &Asked, flaw: Flaw) -> String {
        let list = |squares: &mut dyn Iterator<Item = Square>| {
            squares.map(|square| self.spelling().write(square)).collect::<Vec<_>>().join(" or ")
        };
        let (wins, blocks) = (list(&mut asked.wins()), list(&mut asked.blocks()));
        if !wins.is_empty() {
            format!("{wins}, to win")
        } else if !blocks.is_empty() {
            format!("{blocks}, to block")
        } else if flaw == Flaw::Blunder {
            list(&mut asked.best())
        } else {
            format!("any empty square, such as {}", list(&mut asked.best().take(1)))
        }
    }

    /// For a player that passes: how far it is from perfect play.
    fn beyond(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "\n\n\n== Beyond the requirements ==\n")?;
        let Some(blunders) = self.checked.grade.findings.get(&Flaw::Blunder) else {
            return write!(f, "It plays perfectly: nobody can beat it.");
        };
        let text = format!(
            "In {} its move gives away a win or a draw that looking further ahead would keep. \
             That costs no points. {}",
            counted(blunders.count, "position"),
            reach(blunders)
        );
        write!(f, "{}", wrapped(&text))?;
        blunders
            .examples
            .iter()
            .take(1)
            .try_for_each(|example| self.example(example, Flaw::Blunder, f))
    }

    fn notes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Checked { info, grade, .. } = self.checked;
        if let Some(slowest) = &grade.slowest {
            let millis = slowest.answer.took.as_secs_f64() * 1e3;
            write!(f, "\n\n\n== Slowest move: {millis:.1} ms ==")?;
            self.call(slowest.board)
                .iter()
                .try_for_each(|call| write!(f, "\n  {}", escape(call)))?;
        }
        if !info.notes.is_empty() {
            write!(f, "\n\n\n== How your file was loaded ==")?;
        }
        info.notes.iter().try_for_each(|note| write!(f, "\n  {}", escape(note)))
    }
}

/// Whether a flaw matters in play. A player that uses chance may go other ways another time.
fn reach(finding: &Finding) -> String {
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
