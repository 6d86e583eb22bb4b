//! Holds the lists of one variant against each other.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use ttt_protocol::Mark;
use ttt_protocol::internal::{AnyGameSummary, AnyMessage, Results};
use ttt_protocol::wire::{
    GameId, GamesQuery, Kind, LeaderboardQuery, PlayerQuery, Profile, Reason, ServerMessage,
    Standing, Variant,
};

use crate::manager::Query;
use crate::simulated_server::SimulatedServer;

pub struct Lists<'a> {
    pub server: &'a SimulatedServer,
    pub variant: Variant,
    pub damaged: &'a BTreeSet<GameId>,
}

impl Lists<'_> {
    /// Returns all games that are not damaged. None may be running.
    pub fn check(&self) -> Vec<AnyGameSummary> {
        assert_eq!(self.page(true, None, None), [], "a game never ended");
        let games = self.all_pages(None);
        assert!(games.iter().all(|game| game.moves.variant() == self.variant));
        self.assert_histories(&games);

        let leaderboard = self.leaderboard(None);
        assert!(leaderboard.is_sorted_by_key(|row| (row.provisional, Reverse(row.rating))));
        if self.damaged.is_empty() {
            assert_results_add_up(&leaderboard, &games);
            self.assert_ranks(&leaderboard);
        }
        games
    }

    /// Each name's history is just its part of all `games`.
    fn assert_histories(&self, games: &[AnyGameSummary]) {
        let mut histories: BTreeMap<&str, Vec<AnyGameSummary>> = BTreeMap::new();
        for game in games {
            histories.entry(&game.x.name).or_default().push(game.clone());
            if game.o.name != game.x.name {
                histories.entry(&game.o.name).or_default().push(game.clone());
            }
        }
        for (name, history) in histories {
            assert_eq!(self.all_pages(Some(name)), history, "the links of {name} are wrong");
        }
    }

    /// The leaderboard of a kind is just its part of the `whole` one, and a rank is a place on it.
    fn assert_ranks(&self, whole: &[Standing]) {
        for kind in [Kind::Human, Kind::Bot] {
            let part = self.leaderboard(Some(kind));
            assert!(part.iter().eq(whole.iter().filter(|row| row.kind == kind)));
            for (rank, row) in (1..).zip(part) {
                let mut query = PlayerQuery::default();
                query.name = row.name.to_string();
                query.variant = Some(self.variant);
                let reply = self.server.ask(&Query::Player(query));
                let AnyMessage::Other(ServerMessage::Player(details)) = reply else {
                    panic!("{} is ranked, but is no player", row.name);
                };
                assert_eq!((details.rank, details.standing), (Some(rank), Some(row)));
            }
        }
    }

    fn leaderboard(&self, kind: Option<Kind>) -> Vec<Standing> {
        let mut everyone = LeaderboardQuery::default();
        everyone.variant = Some(self.variant);
        everyone.kind = kind;
        everyone.limit = Some(1_000);
        match self.server.ask(&Query::Leaderboard(everyone)) {
            AnyMessage::Other(ServerMessage::Leaderboard { players, .. }) => players,
            other => panic!("no leaderboard: {other:?}"),
        }
    }

    fn all_pages(&self, player: Option<&str>) -> Vec<AnyGameSummary> {
        let mut games = Vec::<AnyGameSummary>::new();
        loop {
            let next = self.page(false, player, games.last().map(|game| game.game));
            if next.is_empty() {
                games.retain(|game| !self.damaged.contains(&game.game));
                return games;
            }
            games.extend(next);
        }
    }

    fn page(
        &self,
        live: bool,
        player: Option<&str>,
        before: Option<GameId>,
    ) -> Vec<AnyGameSummary> {
        let mut query = GamesQuery::default();
        query.variant = Some(self.variant);
        query.live = Some(live);
        query.player = player.map(String::from);
        query.before = before;
        query.limit = Some(7);
        match self.server.ask(&Query::Games(query)) {
            AnyMessage::Games { games, .. } => games,
            other => panic!("no page: {other:?}"),
        }
    }
}

/// The leaderboard counts just the rated ones of all `games`.
fn assert_results_add_up(leaderboard: &[Standing], games: &[AnyGameSummary]) {
    let mut counted: BTreeMap<&str, Results> = BTreeMap::new();
    for game in games {
        let both_claimed = game.x.rating.is_some() && game.o.rating.is_some();
        if !both_claimed || game.x.name == game.o.name || game.reason == Some(Reason::Aborted) {
            continue;
        }
        for (mark, Profile { name, .. }) in [(Mark::X, &game.x), (Mark::O, &game.o)] {
            let results = counted.entry(name).or_default();
            match game.winner {
                Some(winner) if winner == mark => results.wins += 1,
                Some(_) => results.losses += 1,
                None => results.draws += 1,
            }
        }
    }

    let listed = leaderboard
        .iter()
        .map(|row| (&*row.name, Results { wins: row.wins, draws: row.draws, losses: row.losses }));
    assert_eq!(listed.collect::<BTreeMap<_, _>>(), counted, "the results do not add up");
}
