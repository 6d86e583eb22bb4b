//! A built-in level as a player.

use std::time::Instant;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use ttt_protocol::strategy::Level;

use super::{Answer, Desk, Fault};

pub(super) async fn play(desk: Desk, level: Level, seed: u64) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    desk.serve(async move |invitation| {
        let began = Instant::now();
        let choice = level.choose(invitation.board, &mut rng);
        let choice = choice.ok_or_else(|| Fault::NotASquare("nothing".into()));
        Answer::to(invitation, choice, began.elapsed())
    })
    .await;
}
