//! What a host has chosen, once it has been checked.

use std::sync::Arc;
use std::time::Duration;

use ttt_protocol::internal::tournament::{MOST_ENTRANTS, MOST_IN_A_ROUND_ROBIN};
use ttt_protocol::internal::{LONGEST_PAUSE, title};
use ttt_protocol::wire::{Code, Host, Kind, Problem, System, Variant};

use crate::manager::problems::{bad_name, check_move_ms};

const USUAL_MOVE_MS: u64 = 20_000;

/// Long enough to take in a result.
const PAUSE_FOR_PEOPLE: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, PartialEq)]
pub struct TournamentTerms {
    pub system: System,
    pub variant: Variant,
    pub title: Arc<str>,
    /// Only in Swiss, and only if the host has chosen.
    pub rounds: Option<u32>,
    pub move_time: Duration,
    /// Only if the host has chosen.
    pub pause: Option<Duration>,
}

impl TournamentTerms {
    pub fn parse(host: &Host) -> Result<Self, Problem> {
        let refuse = |why: &str| Err(Problem::new(Code::BadMessage, why));
        let move_ms = host.move_ms.unwrap_or(USUAL_MOVE_MS);
        let pause = host.pause_ms.map(Duration::from_millis);
        if host.system == System::Unknown {
            return refuse(r#"system is "round_robin", "swiss" or "knockout"; send one of those"#);
        }
        if host.rounds.is_some_and(|rounds| rounds == 0 || host.system != System::Swiss) {
            return refuse("rounds is 1 or more, and goes with swiss; mend it, or leave it out");
        }
        check_move_ms(move_ms)?;
        if pause.is_some_and(|pause| pause > LONGEST_PAUSE) {
            return refuse("pause_ms is at most 60,000; choose a shorter pause");
        }
        Ok(Self {
            system: host.system,
            variant: host.variant.unwrap_or_default(),
            title: title(host.title.as_deref().unwrap_or_default()).map_err(bad_name)?.into(),
            rounds: host.rounds,
            move_time: Duration::from_millis(move_ms),
            pause,
        })
    }

    pub fn most_entrants(&self) -> usize {
        if self.system == System::RoundRobin { MOST_IN_A_ROUND_ROBIN } else { MOST_ENTRANTS }
    }

    /// What passes after each game, with entrants of these kinds.
    pub fn pause_for(&self, kinds: &[Kind]) -> Duration {
        let usual = if kinds.contains(&Kind::Human) { PAUSE_FOR_PEOPLE } else { Duration::ZERO };
        self.pause.unwrap_or(usual)
    }
}
