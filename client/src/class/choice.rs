//! Which of a student's files is the player, once each has been tried. Where two could be, that is
//! an error, since a wrong grade is worse than none.

use std::cmp::Reverse;
use std::path::PathBuf;

use super::candidates::{Candidate, listed};
use crate::player::{Confidence, PlayerError};

#[derive(Clone, Copy)]
pub(super) struct Loaded<'a> {
    pub candidate: &'a Candidate,
    pub confidence: Confidence,
}

pub(super) struct Failed<'a> {
    pub candidate: &'a Candidate,
    pub error: PlayerError,
}

/// The name of the player's file. At least one has been tried.
pub(super) fn choose(
    loaded: &[Loaded<'_>],
    mut failed: Vec<Failed<'_>>,
) -> Result<PathBuf, PlayerError> {
    let left = keep_best(loaded, |it| it.confidence != Confidence::Random);
    let left = keep_best(&left, |it| !left.iter().any(|other| other.has_as_helper(it)));
    let has_certain = left.iter().any(|it| it.confidence == Confidence::Certain);
    let left = keep_best(&left, |it| !has_certain || it.confidence > Confidence::Possible);

    failed.retain(|failed| left.iter().all(|it| failed.casts_doubt_on(it)));
    if let Some(gravest) = failed.into_iter().min_by_key(|it| Reverse(it.error.confidence())) {
        return Err(gravest.error);
    }
    let names: Vec<PathBuf> = left.iter().map(|it| it.candidate.name.clone()).collect();
    match &names[..] {
        [only] => Ok(only.clone()),
        _ => Err(PlayerError::refused(format!(
            "each of {} holds a player; hand in just one, or have one graded with --submission",
            listed(&names)
        ))),
    }
}

impl Loaded<'_> {
    fn has_as_helper(&self, other: &Self) -> bool {
        self.candidate.imports(other.candidate) && self.confidence >= other.confidence
    }
}

impl Failed<'_> {
    /// Whether this file may be the real player, and the one that has `loaded` just a sample or a part.
    fn casts_doubt_on(&self, loaded: &Loaded<'_>) -> bool {
        let confidence = self.error.confidence();
        if loaded.candidate.imports(self.candidate) {
            false
        } else if self.candidate.imports(loaded.candidate) {
            // It is more likely the game that the player is run from.
            confidence >= loaded.confidence.min(Confidence::Likely)
        } else {
            confidence > Confidence::None
        }
    }
}

/// Those that are better, or all if none is.
fn keep_best<T: Copy>(all: &[T], is_better: impl Fn(&T) -> bool) -> Vec<T> {
    let better: Vec<T> = all.iter().copied().filter(is_better).collect();
    if better.is_empty() { all.to_vec() } else { better }
}

#[cfg(test)]
mod tests {
    use Confidence::{Certain, Likely, Possible, Random};

    use super::*;

    /// `a` loads. `b` loads too, or else fails. `imports` is like `ab` if `a` imports `b`.
    fn chosen(a: Confidence, b: Result<Confidence, Confidence>, imports: &str) -> Option<String> {
        let candidate = |name: &str| Candidate {
            name: name.into(),
            imported: imports.strip_prefix(name).map(PathBuf::from).into_iter().collect(),
        };
        let (first, second) = (candidate("a"), candidate("b"));
        let mut loaded = vec![Loaded { candidate: &first, confidence: a }];
        let mut failed = Vec::new();
        match b {
            Ok(confidence) => loaded.push(Loaded { candidate: &second, confidence }),
            Err(confidence) => {
                let error = PlayerError::Refused { error: String::new(), confidence };
                failed.push(Failed { candidate: &second, error });
            }
        }
        choose(&loaded, failed).ok().map(|name| name.display().to_string())
    }

    #[test]
    fn a_player_is_chosen_over_its_helpers_its_runner_and_a_random_one() {
        for (a, b, imports) in [
            (Possible, Ok(Random), ""),
            (Likely, Ok(Likely), "ab"),
            (Certain, Ok(Possible), ""),
            (Possible, Err(Likely), "ab"),
            (Likely, Err(Possible), "ba"),
            (Random, Err(Confidence::None), ""),
        ] {
            assert_eq!(chosen(a, b, imports).as_deref(), Some("a"), "{a:?} {b:?} {imports}");
        }
    }

    #[test]
    fn a_sample_is_not_graded_in_place_of_the_students_own_file() {
        for (a, b, imports) in [
            (Certain, Ok(Likely), ""),
            (Certain, Ok(Likely), "ba"),
            (Certain, Err(Possible), ""),
            (Certain, Err(Likely), "ba"),
            (Random, Err(Possible), "ba"),
        ] {
            assert_eq!(chosen(a, b, imports), None, "{a:?} {b:?} {imports}");
        }
    }
}
