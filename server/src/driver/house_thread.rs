//! Searches for the house's moves on a thread of its own, so that they never hold up play.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Instant;

use rand::rngs::Xoshiro256PlusPlus;
use tokio::sync::mpsc::WeakSender;

use super::handle::Request;
use super::house_queue::HouseQueue;
use crate::limits;
use crate::manager::HouseTurn;
use crate::store::Failure;

/// More than there are games, since the turn of a game that has ended still waits.
const MOST_TURNS: usize = 2 * limits::SEARCHED_GAMES;

/// The thread ends by itself once the driver has gone.
pub(super) struct HouseThread {
    turns: SyncSender<(HouseTurn, Instant)>,
}

impl HouseThread {
    /// Its moves go to the `driver`, which it does not keep from stopping.
    pub fn start(driver: WeakSender<Request>) -> Result<Self, Failure> {
        let (turns, submitted) = mpsc::sync_channel(MOST_TURNS);
        let builder = thread::Builder::new().name("house".into());
        let started = builder.spawn(move || run(&submitted, &driver));
        started.map_err(|cause| Failure::Resources(cause.to_string()))?;
        Ok(Self { turns })
    }

    pub fn submit(&self, turn: HouseTurn) {
        if self.turns.try_send((turn, Instant::now())).is_err() {
            // The manager moves without a search when the clock is about to run out.
            tracing::debug!(game = turn.game.0, "the house has no room for a search");
        }
    }
}

fn run(submitted: &Receiver<(HouseTurn, Instant)>, driver: &WeakSender<Request>) {
    let mut rng: Xoshiro256PlusPlus = rand::make_rng();
    let mut queue = HouseQueue::default();
    while let Ok((first, asked_at)) = submitted.recv() {
        queue.push(first, asked_at);
        while let Some((turn, due)) = queue.pop() {
            let began = Instant::now();
            let found = turn.choose(&mut rng, || {
                take_new_turns(submitted, &mut queue);
                Instant::now() < queue.end_of_share(began, due)
            });
            let Some(driver) = driver.upgrade() else { return };
            if driver.blocking_send(Request::HouseMove(found)).is_err() {
                return;
            }
        }
    }
}

fn take_new_turns(submitted: &Receiver<(HouseTurn, Instant)>, queue: &mut HouseQueue) {
    for (turn, asked_at) in submitted.try_iter().take(MOST_TURNS - queue.len()) {
        queue.push(turn, asked_at);
    }
}
