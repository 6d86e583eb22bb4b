//! The screens, fed with messages and actions by hand and drawn into a buffer.

mod behaviour;
mod looks;
mod support;
