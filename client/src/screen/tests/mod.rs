//! The screens, fed with messages and actions by hand and drawn into a buffer.

mod behaviour;
mod friends;
mod looks;
mod support;
mod tournaments;
mod ultimate_behaviour;
mod ultimate_games;
mod ultimate_looks;
