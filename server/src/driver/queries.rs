//! From queries to their replies.

use ttt_protocol::internal::{AnyGameSummary, AnyMessage, Name};
use ttt_protocol::wire::{
    Code, GameId, Kind, PlayerDetails, Problem, ServerMessage, Standing, Variant,
};

use crate::limits;
use crate::manager::{
    Account, Query, StoredGame, TournamentCode, bad_name, unknown_kind, unknown_tournament,
    unreadable,
};
use crate::store::{self, GameFilter, ListError, Snapshot, StoredTournament};

/// What a query asks for, apart from how many rows. One reading answers all queries for a list.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum List {
    Games { variant: Variant, live: bool, player: Option<String>, before: Option<GameId> },
    Leaderboard(Variant, Option<Kind>),
    Player(Variant, String),
    Tournament(TournamentCode),
}

/// The first rows of a list, or why there are none.
pub enum ListAnswer {
    Games(Vec<AnyGameSummary>),
    Leaderboard(Vec<Standing>),
    Player(PlayerDetails),
    Tournament(Box<StoredTournament>),
    Refused(Problem),
}

impl List {
    pub fn asked_by(query: &Query) -> Self {
        let variant = query.variant();
        match query {
            Query::Games(query) => Self::Games {
                variant,
                live: query.live.unwrap_or(false),
                player: query.player.clone(),
                before: query.before,
            },
            Query::Leaderboard(query) => Self::Leaderboard(variant, query.kind),
            Query::Player(query) => Self::Player(variant, query.name.clone()),
            Query::FinishedTournament(request) => Self::Tournament(request.code),
        }
    }

    pub fn read(&self, limit: usize, snapshot: Result<Snapshot<'_>, store::Error>) -> ListAnswer {
        let rows = snapshot.map_err(unreadable).and_then(|from| self.read_from(&from, limit));
        rows.unwrap_or_else(ListAnswer::Refused)
    }

    fn read_from(&self, snapshot: &Snapshot<'_>, limit: usize) -> Result<ListAnswer, Problem> {
        match self {
            &Self::Games { variant, live, ref player, before } => {
                let player = player.as_deref().map(Name::parse).transpose().map_err(bad_name)?;
                read_games(snapshot, &GameFilter { variant, live, player, before, limit })
            }
            Self::Leaderboard(_, Some(Kind::Unknown)) => Err(unknown_kind()),
            &Self::Leaderboard(variant, kind) => {
                let best = snapshot.leaderboard(variant, kind, limit).map_err(unreadable)?;
                Ok(ListAnswer::Leaderboard(
                    best.iter().map(|account| standing(account, variant)).collect(),
                ))
            }
            Self::Player(variant, name) => {
                read_player(snapshot, &Name::parse(name).map_err(bad_name)?, *variant)
            }
            Self::Tournament(code) => match snapshot.tournament(*code) {
                Ok(Some(stored)) => Ok(ListAnswer::Tournament(Box::new(stored))),
                Ok(None) => Err(unknown_tournament(code.as_str())),
                Err(cause) => Err(unreadable(cause).about_tournament(*code)),
            },
        }
    }
}

fn read_games(snapshot: &Snapshot<'_>, filter: &GameFilter) -> Result<ListAnswer, Problem> {
    let games = snapshot.games(filter).map_err(|error| match error {
        ListError::TooFarBack => Problem::new(Code::Limit, error.to_string()),
        ListError::Sqlite(cause) => unreadable(cause),
    })?;
    Ok(ListAnswer::Games(games.iter().map(summary).collect()))
}

fn read_player(
    snapshot: &Snapshot<'_>,
    name: &Name,
    variant: Variant,
) -> Result<ListAnswer, Problem> {
    let Some(account) = snapshot.account_named(name).map_err(unreadable)? else {
        let why = format!("nobody here is called {name}; check the spelling");
        return Err(Problem::new(Code::UnknownPlayer, why));
    };
    let id = account.token_hash.map(|_| account.id.0);
    let mut details = PlayerDetails::new(account.name.text().clone(), id);
    if account.stats[variant].has_rated_game() {
        details.standing = Some(standing(&account, variant));
        details.rank = Some(snapshot.rank(&account, variant).map_err(unreadable)?);
    }
    Ok(ListAnswer::Player(details))
}

impl ListAnswer {
    pub fn reply_to(&self, query: &Query) -> AnyMessage {
        let length = page_length(query);
        let id = query.request_id();
        let reply = match self {
            Self::Games(all) => {
                let games = all.iter().take(length).cloned().collect();
                return AnyMessage::Games { variant: query.variant(), games, request_id: id };
            }
            Self::Leaderboard(all) => {
                ServerMessage::leaderboard(all.iter().take(length).cloned().collect(), id)
            }
            Self::Player(details) => {
                let mut details = details.clone();
                details.request_id = id;
                ServerMessage::Player(details)
            }
            Self::Tournament(stored) => {
                let Query::FinishedTournament(request) = query else {
                    unreachable!("a tournament is read only for those who ask for it")
                };
                request.reply_after_the_end(&stored.record)
            }
            Self::Refused(problem) => ServerMessage::Error(problem.clone().answering(id)),
        };
        reply.into()
    }
}

pub fn page_length(query: &Query) -> usize {
    let asked = match query {
        Query::Games(query) => query.limit,
        Query::Leaderboard(query) => query.limit,
        Query::Player(_) | Query::FinishedTournament(_) => Some(1),
    };
    asked.unwrap_or(limits::DEFAULT_PAGE).min(limits::LONGEST_PAGE) as usize
}

/// Whether it asks for a first page of the usual length, or for a list that all can share. A rank
/// takes a scan for each name.
pub(super) fn is_quick(query: &Query) -> bool {
    match query {
        Query::Games(games) => {
            games.before.is_none() && games.limit.is_none_or(|limit| limit <= limits::DEFAULT_PAGE)
        }
        Query::Leaderboard(_) => true,
        Query::Player(_) | Query::FinishedTournament(_) => false,
    }
}

fn summary(game: &StoredGame) -> AnyGameSummary {
    let record = game.record;
    let started_at = humantime::format_rfc3339_seconds(record.started_at).to_string();
    AnyGameSummary::new(record.id, game.profiles(), record.moves, record.ending, started_at)
}

fn standing(account: &Account, variant: Variant) -> Standing {
    let stats = account.stats[variant];
    Standing::new(account.name.text().clone(), stats.kind, stats.rating(), stats.results)
}
