//! The play-off as one HTML file for a projector. `html` puts the results into the other files.

mod games;
mod html;

pub use html::tournament_page;
