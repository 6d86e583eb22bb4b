//! The files of the page, embedded.

use ttt_protocol::internal::show;

/// Pairs the name of each file in `page/` with its text.
macro_rules! embed {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("page/", $name)))),*]
    };
}

pub(super) const HTML: &str = include_str!("page/index.html");

/// Every other file that a browser loads at once. A new one must be added here, or below.
pub(super) const FIRST_FILES: &[(&str, &str)] = embed![
    "page.css",
    "icon.svg",
    "address.js",
    "main.js",
    "notation.js",
    "router.js",
    "scroll.js",
    "storage.js",
    "wording.js",
    "parts/actions.js",
    "parts/command.js",
    "parts/game.js",
    "parts/header.js",
    "parts/levels.js",
    "parts/lists/finished.js",
    "parts/lists/leaders.js",
    "parts/lists/live.js",
    "parts/name.js",
    "parts/outlook.js",
    "parts/rematch.js",
    "parts/review.js",
    "parts/standing.js",
    "parts/variants.js",
    "render/board.js",
    "render/controls.js",
    "render/dom.js",
    "render/focus.js",
    "render/header.js",
    "render/hosting.js",
    "render/links.js",
    "render/lists.js",
    "render/name.js",
    "render/players.js",
    "render/render.js",
    "render/review.js",
    "render/standing.js",
    "render/status.js",
    "screens/home.js",
    "screens/loading.js",
    "screens/playing.js",
    "screens/seeking.js",
    "screens/watching.js",
    "session/connection.js",
    "session/following.js",
    "session/game.js",
    "session/hosting.js",
    "session/identity.js",
    "session/idle.js",
    "session/inbox.js",
    "session/missed.js",
    "session/names.js",
    "session/overview.js",
    "session/playing.js",
    "session/random.js",
    "session/rematch.js",
    "session/seats.js",
    "session/seeking.js",
    "session/session.js",
    "session/watching.js",
    "variants/classic.js",
    "variants/loading.js",
];

/// These are fetched only for the screen of one player.
const PLAYER_FILES: &[(&str, &str)] = embed!["screens/player.js",];

/// These are fetched only for Ultimate, together with `render/styles.js` and the show's rules.
const ULTIMATE_FILES: &[(&str, &str)] = embed![
    "ultimate.css",
    "render/ultimate/layout.js",
    "render/ultimate/preview.js",
    "variants/ultimate.js",
    "variants/ultimate-wording.js",
];

/// These are fetched only for a tournament, together with the files of the show.
const TOURNAMENT_FILES: &[(&str, &str)] = embed![
    "tournament.css",
    "parts/tournament/invitation.js",
    "parts/tournament/lines.js",
    "parts/tournament/report.js",
    "parts/tournament/results.js",
    "render/show.js",
    "render/styles.js",
    "render/tournament.js",
    "screens/overview.js",
    "screens/show.js",
    "screens/tournament.js",
];

/// The name and the text of every file but the HTML.
pub(super) fn all() -> Vec<(&'static str, &'static str)> {
    let show = [&show::SCRIPTS[..], &[show::STYLE]].concat();
    [FIRST_FILES, PLAYER_FILES, ULTIMATE_FILES, TOURNAMENT_FILES, &show].concat()
}
