//! What can be asked of a tournament, and who may ask it when.

use ttt_protocol::internal::{Name, excerpt};
use ttt_protocol::wire::{Code, Problem, ServerMessage, TournamentStatus};

use super::code::TournamentCode;
use super::record::TournamentRecord;
use crate::limits;
use crate::manager::player_id::PlayerId;
use crate::manager::variants::KnownVariants;

#[derive(Debug)]
pub struct TournamentRequest {
    pub code: TournamentCode,
    /// Nobody, for a guest.
    pub asker: Option<PlayerId>,
    pub variants: KnownVariants,
    pub action: TournamentAction,
}

#[derive(Debug)]
pub enum TournamentAction {
    Follow,
    Join,
    Leave,
    Remove(Name),
    Begin,
    End,
}

impl TournamentRequest {
    /// Refuses what may not be done to the tournament as it stands.
    pub(in crate::manager) fn check(&self, record: &TournamentRecord) -> Result<(), Problem> {
        use TournamentAction::{Begin, End, Follow, Join, Leave, Remove};

        self.variants.check(record.header.terms.variant)?;
        let status = record.status();
        let is_host = self.asker == Some(record.header.host);
        match (&self.action, self.asker) {
            (Join, Some(player)) => check_join(record, player),
            (Join | Leave, None) => not_allowed(
                "an entrant needs a claimed name; connect again with a name and a token",
            ),
            (Remove(_) | Begin | End, _) if !is_host => {
                not_allowed(format!("only the host may do that; ask {}", record.header.host_name))
            }
            (Remove(_) | Begin, _) if status == TournamentStatus::Finished => {
                not_allowed("the tournament is over; host another")
            }
            (Remove(_), _) if record.removed.len() >= limits::REMOVALS => {
                let why = format!("a host may remove {} names; host anew", limits::REMOVALS);
                Err(Problem::new(Code::Limit, why))
            }
            (Begin, _) if status == TournamentStatus::Running => {
                not_allowed("the tournament has begun already; follow it")
            }
            (Begin, _) if record.entrants.len() < 2 => {
                not_allowed("a tournament needs two entrants; wait until they have joined")
            }
            (Follow | Leave | Remove(_) | Begin | End, _) => Ok(()),
        }
    }

    /// A finished tournament changes no more, so its record is all that a reply needs.
    pub fn reply_after_the_end(&self, record: &TournamentRecord) -> ServerMessage {
        if let Err(problem) = self.check(record) {
            return ServerMessage::Error(problem.about_tournament(self.code));
        }
        match (&self.action, self.asker) {
            (TournamentAction::Join, Some(player)) => ServerMessage::Entry(record.entry(player)),
            (TournamentAction::Leave, Some(player)) => {
                let mut entry = record.entry(player);
                entry.status = TournamentStatus::Left;
                ServerMessage::Entry(entry)
            }
            _ => ServerMessage::Tournament(record.message().into()),
        }
    }
}

pub fn unknown_tournament(typed: &str) -> Problem {
    let typed = excerpt(typed, 20);
    let why = format!(
        "no tournament here has the code {typed}; check its six letters and digits with the \
         host, and that this is the host's server"
    );
    Problem::new(Code::UnknownTournament, why).about_tournament(typed)
}

fn check_join(record: &TournamentRecord, player: PlayerId) -> Result<(), Problem> {
    if record.seed_of(player).is_some() || record.has_left(player) {
        return Ok(());
    }
    let most = record.header.terms.most_entrants();
    match record.status() {
        TournamentStatus::Open if record.entrants.len() < most => Ok(()),
        TournamentStatus::Open => {
            let why = format!(
                "the tournament is full, with {most} entrants; follow it, or ask the host for another"
            );
            Err(Problem::new(Code::Limit, why))
        }
        TournamentStatus::Running => not_allowed(
            "the tournament has begun without you; follow it, and join the next one earlier. If \
             you have joined it, come back under the same name",
        ),
        _ => not_allowed("the tournament is over; see its standings, or ask the host for another"),
    }
}

fn not_allowed(why: impl Into<String>) -> Result<(), Problem> {
    Err(Problem::new(Code::NotAllowed, why))
}
