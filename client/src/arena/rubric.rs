//! What a player is graded on, and for how many points.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, ensure};

use super::points::{Points, Share, weighted_mean};

const HUNDRED: Points = Points { hundredths: 100 * 100 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Criterion {
    Valid,
    Wins,
    Blocks,
    Optimal,
    NeverLoses,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rubric {
    name: String,
    /// The criteria share the points by these weights.
    weights: Vec<(Criterion, u64)>,
    max_points: Points,
}

impl Criterion {
    pub const ALL: [Self; 5] =
        [Self::Valid, Self::Wins, Self::Blocks, Self::Optimal, Self::NeverLoses];

    pub fn name(self) -> &'static str {
        match self {
            Self::Valid => "valid",
            Self::Wins => "wins",
            Self::Blocks => "blocks",
            Self::Optimal => "optimal",
            Self::NeverLoses => "never-loses",
        }
    }
}

impl Rubric {
    pub fn win_and_block() -> Self {
        let weights = vec![(Criterion::Valid, 1), (Criterion::Wins, 1), (Criterion::Blocks, 1)];
        Self { name: "win-and-block".into(), weights, max_points: HUNDRED }
    }

    pub fn minimax() -> Self {
        let weights =
            vec![(Criterion::Valid, 20), (Criterion::Optimal, 40), (Criterion::NeverLoses, 40)];
        Self { name: "minimax".into(), weights, max_points: HUNDRED }
    }

    pub fn max_points(&self) -> Points {
        self.max_points
    }

    /// Whether a player must meet it to pass. Valid moves are needed even where they earn nothing.
    pub fn requires(&self, criterion: Criterion) -> bool {
        criterion == Criterion::Valid || self.weights.iter().any(|(own, _)| *own == criterion)
    }

    /// Each criterion's points. The first also gets what is left of dividing 100 by three.
    pub fn criteria(&self) -> Vec<(Criterion, Points)> {
        let all_weights: u64 = self.weights.iter().map(|(_, weight)| weight).sum();
        let part =
            |weight| Points { hundredths: self.max_points.hundredths * weight / all_weights };
        let mut criteria: Vec<_> =
            self.weights.iter().map(|&(it, weight)| (it, part(weight))).collect();
        let given: u64 = criteria.iter().map(|(_, points)| points.hundredths).sum();
        criteria[0].1.hundredths += self.max_points.hundredths - given;
        criteria
    }

    /// How much of `whole` is earned with these shares, rounded down.
    pub fn earned(&self, whole: u64, share: impl Fn(Criterion) -> Share) -> u64 {
        weighted_mean(self.weights.iter().map(|&(it, weight)| (weight, share(it))), whole)
    }
}

impl FromStr for Rubric {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let mut known = [Self::win_and_block(), Self::minimax()].into_iter();
        if let Some(rubric) = known.find(|rubric| rubric.name == text.trim()) {
            return Ok(rubric);
        }
        let mut weights = Vec::new();
        let mut parts = Vec::new();
        for part in text.split(',') {
            let (criterion, points) = read_part(part)?;
            let is_new = weights.iter().all(|(earlier, _)| *earlier != criterion);
            ensure!(is_new, "{} is given twice", criterion.name());
            weights.push((criterion, points.hundredths));
            parts.push(format!("{}={points}", criterion.name()));
        }
        let hundredths = weights.iter().map(|(_, weight)| weight).sum();
        ensure!(hundredths > 0, "some criterion must have more than 0 points");
        Ok(Self { name: parts.join(","), weights, max_points: Points { hundredths } })
    }
}

fn read_part(part: &str) -> anyhow::Result<(Criterion, Points)> {
    let (name, points) = part.split_once('=').context(
        "a rubric is win-and-block, minimax, or criteria with their points, such as \
         valid=5,blocks=2.5,never-loses=12",
    )?;
    let name = name.trim();
    let criterion = Criterion::ALL.into_iter().find(|it| it.name() == name).with_context(|| {
        let all = Criterion::ALL.map(Criterion::name).join(", ");
        format!("there is no criterion `{name}`; there are {all}")
    })?;
    Ok((criterion, points.trim().parse()?))
}

impl fmt::Display for Rubric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rubric_is_read_as_it_is_typed() {
        let rubric: Rubric = " valid = 5.50, never-loses=12 ".parse().unwrap();
        assert_eq!(rubric.to_string(), "valid=5.5,never-loses=12");
        assert_eq!(rubric.max_points().to_string(), "17.5");
        let thirds = Rubric::win_and_block().criteria();
        assert_eq!(
            thirds.iter().map(|(_, it)| it.hundredths).collect::<Vec<_>>(),
            [3334, 3333, 3333]
        );
    }

    #[test]
    fn a_wrong_rubric_is_told_what_is_wrong() {
        for (text, cause) in [
            ("", "such as valid=5"),
            ("valid=2,5", "such as valid=5"),
            ("style=5", "there are valid, wins"),
            ("wins=1,wins=2", "twice"),
            ("valid=0", "more than 0"),
            ("valid=-1", "no number of points"),
        ] {
            let error = text.parse::<Rubric>().unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
