//! Gradescope's `results.json`, for one student.

use serde::Serialize;

use super::feedback::Feedback;
use super::grade_words;
use crate::arena::grade::{Grade, Verdict};
use crate::arena::points::Points;
use crate::arena::rubric::Criterion;

/// Without it, Gradescope would take a student's text for HTML.
const AS_TEXT: &str = "text";

#[derive(Serialize)]
pub struct GradescopeResults {
    score: Points,
    output: String,
    output_format: &'static str,
    test_output_format: &'static str,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: &'static str,
    score: Points,
    max_score: Points,
    output: String,
}

impl GradescopeResults {
    pub fn new(feedback: &Feedback<'_>) -> Self {
        let grade = &feedback.graded.grade;
        let test = |(criterion, max_score): (Criterion, Points)| Test {
            name: criterion.name(),
            score: grade.points_for(criterion, max_score),
            max_score,
            output: summary(grade, criterion),
        };
        Self {
            score: grade.points(),
            output: feedback.to_string(),
            output_format: AS_TEXT,
            test_output_format: AS_TEXT,
            tests: grade.rubric.criteria().into_iter().map(test).collect(),
        }
    }
}

fn summary(grade: &Grade, criterion: Criterion) -> String {
    if grade.verdict() == Verdict::Error {
        return "Your player could not be tried. The text above says why.".into();
    }
    let mut lines = vec![format!("{}.", grade_words::requirement(criterion))];
    for side in &grade.sides {
        lines.push(format!("As {}: {}.", side.me, grade_words::result(side, criterion)));
    }
    lines.join("\n")
}
