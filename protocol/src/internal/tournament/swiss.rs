//! One round of a Swiss tournament.
//!
//! From the top down, each player gets the opponent who is nearest in points, of those whom it has
//! not met and who leave the rest able to be paired too.

use std::iter;

use petgraph::algo::maximum_matching;
use petgraph::graph::{NodeIndex, UnGraph};

use super::pairing::Pairing;
use super::rank::Ranked;
use super::scoreboard::Scoreboard;

/// Looking ahead for hundreds would take seconds, and hold up a server. Only the late rounds of a
/// very long tournament come to that, and there any pairing of them will do.
const MOST_TO_LOOK_AHEAD_FOR: usize = 64;

/// The more wait, the more pairs are taken back at a time, so that few slow looks are needed.
const WAITING_FOR_EACH_PAIR_TAKEN_BACK: usize = 8;

/// For each two seeds, whether they have been paired.
struct Meetings(Vec<Vec<bool>>);

pub(super) fn swiss_round(scoreboard: &Scoreboard) -> Vec<Pairing> {
    let ranking = scoreboard.ranking();
    let mut waiting: Vec<&Ranked> = ranking.iter().collect();
    let bye = take_bye(&mut waiting, scoreboard);
    let meetings = Meetings::of(scoreboard);

    // Looking ahead is slow, and is needed only for the last pairs, which are taken back for it.
    let mut pairs = Vec::new();
    while let Some(pair) = meetings.take_pair(&mut waiting, |_| true) {
        pairs.push(pair);
    }
    while !pairs.is_empty() && !meetings.can_all_be_paired(&waiting) {
        let kept =
            pairs.len().saturating_sub(waiting.len().div_ceil(WAITING_FOR_EACH_PAIR_TAKEN_BACK));
        waiting.extend(pairs.drain(kept..).flatten());
    }
    waiting.sort_by_key(|player| player.rank);
    pairs.extend(meetings.pair_all(waiting));

    let matches = pairs.iter().map(|[high, low]| Pairing::new(high.seed, Some(low.seed)));
    matches.chain(bye).collect()
}

fn take_bye(waiting: &mut Vec<&Ranked>, scoreboard: &Scoreboard) -> Option<Pairing> {
    if waiting.len().is_multiple_of(2) {
        return None;
    }
    let byes = scoreboard.rounds.iter().flatten().filter(|pairing| pairing.second.is_none());
    let have_had_one: Vec<usize> = byes.map(|bye| bye.first).collect();
    let lowest = waiting.iter().rposition(|player| !have_had_one.contains(&player.seed))?;
    Some(Pairing::new(waiting.remove(lowest).seed, None))
}

impl Meetings {
    fn of(scoreboard: &Scoreboard) -> Self {
        let players = scoreboard.kinds.len();
        let mut have_met = vec![vec![false; players]; players];
        for [one, other] in scoreboard.rounds.iter().flatten().filter_map(Pairing::both) {
            have_met[one][other] = true;
            have_met[other][one] = true;
        }
        Self(have_met)
    }

    fn have_met(&self, one: &Ranked, other: &Ranked) -> bool {
        self.0[one.seed][other.seed]
    }

    /// Takes out the best of those `waiting`, with the nearest opponent that leaves a rest which
    /// `is_allowed`.
    fn take_pair<'a>(
        &self,
        waiting: &mut Vec<&'a Ranked>,
        is_allowed: impl Fn(&[&Ranked]) -> bool,
    ) -> Option<[&'a Ranked; 2]> {
        let best = *waiting.first()?;
        // Among those who are level the upper half meets the lower, so that the best meet late.
        let middle = waiting.iter().take_while(|player| player.points == best.points).count() / 2;
        let mut places: Vec<usize> =
            (1..waiting.len()).filter(|&place| !self.have_met(best, waiting[place])).collect();
        places.sort_by_key(|&place| (waiting[place].points != best.points, place.abs_diff(middle)));

        let without = |place: usize| [&waiting[1..place], &waiting[place + 1..]].concat();
        let place = places.into_iter().find(|&place| is_allowed(&without(place)))?;
        let opponent = waiting[place];
        *waiting = without(place);
        Some([best, opponent])
    }

    fn pair_all<'a>(&self, mut waiting: Vec<&'a Ranked>) -> Vec<[&'a Ranked; 2]> {
        if waiting.len() > MOST_TO_LOOK_AHEAD_FOR {
            let pair =
                |(high, low): (NodeIndex, NodeIndex)| [high, low].map(|at| waiting[at.index()]);
            return maximum_matching(&self.strangers(&waiting)).edges().map(pair).collect();
        }
        iter::from_fn(|| self.take_pair(&mut waiting, |rest| self.can_all_be_paired(rest)))
            .collect()
    }

    fn can_all_be_paired(&self, players: &[&Ranked]) -> bool {
        maximum_matching(&self.strangers(players)).is_perfect()
    }

    /// It has a node for each of `players`, and an edge between those who have not met.
    fn strangers(&self, players: &[&Ranked]) -> UnGraph<(), ()> {
        let mut graph = UnGraph::default();
        let nodes: Vec<NodeIndex> = players.iter().map(|_| graph.add_node(())).collect();
        // The edges that are added last are tried first, so those join the nearest in rank.
        for distance in (1..players.len()).rev() {
            for (high, low) in (distance..players.len()).enumerate() {
                if !self.have_met(players[high], players[low]) {
                    graph.add_edge(nodes[high], nodes[low], ());
                }
            }
        }
        graph
    }
}
