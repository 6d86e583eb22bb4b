//! The show for a projector. The server's page and a play-off's page both hold these files.
//!
//! - `show.js` keeps the place, and takes the keys.
//! - `slides.js` says what is to be seen there, with its `cards.js`, `tables.js` and `pages.js`.
//! - `draw.js` draws that, with `boards.js` and `elements.js`.
//! - `ultimate.js` has the rules that it takes to draw Ultimate, for the server's page too.
//! - `words.js` has the words, and `types.d.ts` the data.
//!
//! A play-off's page joins the scripts into one, so no two may declare the same name.

/// The scripts by their names, each after those that it imports.
pub const SCRIPTS: [(&str, &str); 10] = [
    ("show/words.js", include_str!("words.js")),
    ("show/elements.js", include_str!("elements.js")),
    ("show/ultimate.js", include_str!("ultimate.js")),
    ("show/boards.js", include_str!("boards.js")),
    ("show/pages.js", include_str!("pages.js")),
    ("show/cards.js", include_str!("cards.js")),
    ("show/tables.js", include_str!("tables.js")),
    ("show/slides.js", include_str!("slides.js")),
    ("show/draw.js", include_str!("draw.js")),
    ("show/show.js", include_str!("show.js")),
];

/// The style sheet, and its name.
pub const STYLE: (&str, &str) = ("show/show.css", include_str!("show.css"));
