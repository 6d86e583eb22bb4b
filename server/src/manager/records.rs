//! What outlives the process: the rows that the manager and the store hand each other.

use std::fmt::Display;
use std::time::{Duration, SystemTime};

use ttt_protocol::Mark;
use ttt_protocol::internal::{
    AnyGameOver, AnyMoves, ByMark, ByVariant, Ending, Name, NameKey, Rating,
};
use ttt_protocol::wire::{GameId, Kind, NewRating, Points, Profile, Variant};

use super::player_id::PlayerId;
use super::room::Room;
use super::stats::PlayerStats;
use super::tournament_record::{TournamentChange, TournamentCode, TournamentRecord};

/// Two names, the lower number first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pair(PlayerId, PlayerId);

/// A name that has been claimed, or has played.
#[derive(Clone, Debug)]
pub struct Account {
    pub id: PlayerId,
    pub name: Name,
    /// What it is stored under, and found by.
    pub key: NameKey,
    /// SHA-256 of the token that claims the name.
    pub token_hash: Option<[u8; 32]>,
    pub stats: ByVariant<PlayerStats>,
}

#[derive(Clone, Copy, Debug)]
pub struct GameRecord {
    pub id: GameId,
    pub seats: ByMark<SeatRecord>,
    pub setup: Setup,
    pub started_at: SystemTime,
    /// Only in a series, which lapses some time after it.
    pub ended_at: Option<SystemTime>,
    pub moves: AnyMoves,
    pub ending: Option<Ending>,
}

/// What is settled when a game starts, beyond who plays.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setup {
    /// Both sides' time for a move, if the players have chosen one.
    pub move_time: Option<Duration>,
    pub room: Option<Room>,
    /// The points before this game, if it belongs to a series.
    pub score: Option<ByMark<Points>>,
    pub tournament: Option<TournamentCode>,
}

/// Who played one side of a game.
#[derive(Clone, Copy, Debug)]
pub struct SeatRecord {
    pub player: PlayerId,
    pub kind: Kind,
    /// Whether it had shown its token. The same name may have played as a guest before its claim.
    pub claimed: bool,
    /// This name's game of the variant before this one. The links serve as the index of its history.
    pub previous: Option<GameId>,
}

/// A game from the store, with its players' accounts as they stand today.
pub struct StoredGame {
    pub record: GameRecord,
    pub accounts: ByMark<Account>,
}

/// How the manager reads a row that it does not hold.
pub trait Lookup {
    /// It costs only whoever needed the row.
    type Error: Display;

    fn account(&self, key: &NameKey) -> Result<Option<Account>, Self::Error>;

    fn account_by_id(&self, id: PlayerId) -> Result<Option<Account>, Self::Error>;

    fn game(&self, game: GameId) -> Result<Option<StoredGame>, Self::Error>;

    fn has_tournament(&self, code: TournamentCode) -> Result<bool, Self::Error>;
}

/// What a starting manager needs from the store.
pub struct Saved {
    /// Lowest number first.
    pub running: Vec<GameRecord>,
    /// The finished games of the series that may go on, lowest number first.
    pub series: Vec<GameRecord>,
    /// Those that have not finished.
    pub tournaments: Vec<TournamentRecord>,
    /// The players of the running games, and the house.
    pub accounts: Vec<Account>,
    pub last_game: GameId,
    pub last_player: PlayerId,
    /// How many names the server has made up.
    pub made_up_names: u64,
}

/// What one batch has changed. Each row is here once, as it stands at the batch's end.
#[derive(Debug, Default)]
pub struct Changes {
    /// Games that the store has not seen.
    pub started: Vec<GameRecord>,
    /// Stored games with new moves or a result.
    pub played: Vec<GameRecord>,
    /// Names that are new, newly claimed, or changed.
    pub accounts: Vec<Account>,
    /// Those of `accounts` that have given up their keys, which others of them may have taken.
    pub renamed: Vec<PlayerId>,
    pub stats: Vec<(PlayerId, Variant, PlayerStats)>,
    pub tournaments: Vec<TournamentChange>,
    /// How many names the server has made up, if that has grown.
    pub made_up_names: Option<u64>,
}

impl Pair {
    pub(super) fn new(one: PlayerId, other: PlayerId) -> Self {
        Self(one.min(other), one.max(other))
    }
}

impl GameRecord {
    pub fn variant(&self) -> Variant {
        self.moves.variant()
    }

    /// Whether it was played to a result between two different claimed names.
    pub(super) fn is_rated(&self) -> bool {
        let ByMark { x, o } = self.seats;
        let has_result = self.ending.is_some_and(Ending::counts);
        has_result && x.claimed && o.claimed && x.player != o.player
    }

    /// Whether it may make a series: two claimed names, at least one of them a person, and no
    /// tournament.
    pub fn can_be_in_a_series(&self) -> bool {
        let ByMark { x, o } = self.seats;
        let has_person = x.kind == Kind::Human || o.kind == Kind::Human;
        let are_two_names = x.claimed && o.claimed && x.player != o.player;
        has_person && are_two_names && self.setup.tournament.is_none()
    }

    /// Whether both its players are people.
    pub(super) fn is_between_people(&self) -> bool {
        self.seats.into_iter().all(|seat| seat.kind == Kind::Human)
    }

    /// Its room, if both its players are people.
    pub(super) fn friends_room(&self) -> Option<Room> {
        self.setup.room.filter(|_| self.is_between_people())
    }

    pub(super) fn pair(&self) -> Pair {
        Pair::new(self.seats.x.player, self.seats.o.player)
    }

    pub(super) fn people(&self) -> impl Iterator<Item = PlayerId> + use<> {
        self.seats.into_iter().filter(|seat| seat.kind == Kind::Human).map(|seat| seat.player)
    }

    pub(super) fn side_of(&self, player: PlayerId) -> Option<Mark> {
        self.seats.find(|seat| seat.player == player)
    }

    /// The points of its series with this game, once it is over.
    pub(super) fn score_after(&self) -> Option<ByMark<Points>> {
        let before = self.setup.score?;
        let ending = self.ending?;
        Some(ByMark::from_fn(|mark| before[mark].with_result(mark, ending)))
    }

    /// Its result, if it has one. `ratings` are its players' today, and `before` those that the
    /// game has just changed. They are told only if the game is rated.
    pub(super) fn game_over(
        &self,
        ratings: ByMark<Rating>,
        before: Option<ByMark<Rating>>,
    ) -> Option<AnyGameOver> {
        let mut result = AnyGameOver::new(self.id, self.moves, self.ending?);
        result.score = self.score_after().map(ByMark::into_array);
        if self.is_rated() {
            let new_rating = |mark| NewRating::new(ratings[mark], before.map(|old| old[mark]));
            result.ratings = Some(Mark::ALL.map(new_rating));
        }
        Some(result)
    }
}

impl StoredGame {
    pub fn profiles(&self) -> ByMark<Profile> {
        ByMark::from_fn(|mark| {
            let seat = self.record.seats[mark];
            let account = &self.accounts[mark];
            let rating = seat.claimed.then(|| account.stats[self.record.variant()].rating());
            Profile::new(account.name.text().clone(), seat.kind, rating)
        })
    }
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.started.is_empty()
            && self.played.is_empty()
            && self.accounts.is_empty()
            && self.stats.is_empty()
            && self.tournaments.is_empty()
            && self.made_up_names.is_none()
    }

    pub(super) fn clear(&mut self) {
        self.started.clear();
        self.played.clear();
        self.accounts.clear();
        self.renamed.clear();
        self.stats.clear();
        self.tournaments.clear();
        self.made_up_names = None;
    }
}
