//! The play-off as one HTML file for a projector. `html` puts the results into the other files,
//! with the `games` packed and put into `rounds`.
//!
//! `results.js` unpacks them. `page.js` opens on the show, behind which are `tables.js` and the
//! `replay.js` of any game.

mod games;
mod html;
mod rounds;

pub use html::playoff_page;
