//! The house's turns that wait for a search, and each one's share of the time.

use std::collections::BTreeMap;
use std::time::Instant;

use ttt_protocol::wire::GameId;

use crate::limits;
use crate::manager::HouseTurn;

/// The most urgent turn comes first.
#[derive(Default)]
pub(super) struct HouseQueue(BTreeMap<(Instant, GameId), HouseTurn>);

impl HouseQueue {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// A turn is due in half of its time, which leaves the other half for the way back.
    pub fn push(&mut self, turn: HouseTurn, asked_at: Instant) {
        let half = turn.turn.time.map_or(limits::HOUSE_ANSWER_TIME, |time| time / 2);
        self.0.insert((asked_at + half.min(limits::HOUSE_ANSWER_TIME), turn.game), turn);
    }

    /// The next turn, and when it is due.
    pub fn pop(&mut self) -> Option<(HouseTurn, Instant)> {
        self.0.pop_first().map(|((due, _), turn)| (turn, due))
    }

    /// When a search must stop, so that all who wait get as long and none is late.
    pub fn end_of_share(&self, began: Instant, due: Instant) -> Instant {
        let first_due = self.0.keys().next().map_or(due, |&(next, _)| next.min(due));
        let turns = u32::try_from(self.len() + 1).unwrap_or(u32::MAX);
        began + first_due.saturating_duration_since(began) / turns
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use ttt_protocol::internal::{AnyBoard, AnyLevel, Turn};
    use ttt_protocol::wire::Variant;

    use super::*;

    fn turn(game: u64, millis: u64) -> HouseTurn {
        let time = Some(Duration::from_millis(millis));
        let turn = Turn::new(AnyBoard::empty(Variant::Ultimate), time).unwrap();
        HouseTurn { game: GameId(game), level: AnyLevel::Hard, turn }
    }

    #[test]
    fn searches_that_use_their_whole_share_are_all_in_time() {
        for count in [1, 2, 100, 500] {
            let start = Instant::now();
            let mut queue = HouseQueue::default();
            for (game, millis) in (0..count).zip([100, 1_000, 300_000].into_iter().cycle()) {
                queue.push(turn(game, millis), start);
            }
            let mut now = start;
            while let Some((own, due)) = queue.pop() {
                let end = queue.end_of_share(now, due);
                assert!(end > now, "each gets some time");
                now = end;
                assert!(now - start < own.turn.time.unwrap().min(Duration::from_secs(1)));
            }
        }
    }

    #[test]
    fn a_search_makes_way_for_a_turn_on_a_short_clock() {
        let start = Instant::now();
        let mut queue = HouseQueue::default();
        queue.push(turn(1, 300_000), start);
        let (_, due) = queue.pop().unwrap();
        assert_eq!(queue.end_of_share(start, due), start + limits::HOUSE_ANSWER_TIME);

        queue.push(turn(2, 100), start + Duration::from_millis(10));
        assert_eq!(queue.end_of_share(start, due), start + Duration::from_millis(30));
    }
}
