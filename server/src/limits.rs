//! The fixed limits that a client can meet, each far above honest use. `docs/operating.md` lists
//! them for operators.

use std::time::Duration;

/// Seeks, games and watches of one connection, together.
pub const PER_CONNECTION: usize = 1_000;

/// Seeks and running games of the whole server, together.
pub const PER_SERVER: usize = 500_000;

/// Running games against a level of the house that searches.
pub const SEARCHED_GAMES: usize = 2_000;

/// Past this many of those, only a connection without any game gets one, so no flood shuts others out.
pub const SEARCHED_GAMES_FOR_ANYONE: usize = 500;

/// Such a level answers within this time, with fewer playouts if it must.
pub const HOUSE_ANSWER_TIME: Duration = Duration::from_millis(700);

/// Illegal moves in one turn; the last of them loses the game.
pub const TRIES: u8 = 10;

/// How long the offer of a rematch stays open.
pub const REMATCH_TIME: Duration = Duration::from_mins(1);

/// How long after its last game a series can go on.
pub const SERIES_TIME: Duration = Duration::from_hours(1);

/// Series that are between two games. Beyond them, the oldest lapses early.
pub const SERIES: usize = 100_000;

/// One player's requests for the next game of one series.
pub const SERIES_REQUESTS: u32 = 1_000;

/// The newest series of a person that its seeks and its `inbox` look through.
pub const RECENT_SERIES: usize = 16;

/// The seats and the challenges that one `inbox` looks at, each.
pub const INBOX_ROWS: usize = 16;

/// The connections of a friend that hear of a seek in their room, and the seeks of a friend that
/// are held when the room becomes theirs.
pub const PER_FRIEND: usize = 16;

/// Changes of name on one connection. Each is told to opponents and watchers.
pub const RENAMES: u32 = 100;

/// A person with more games than these has only the grace to return to one against the house.
pub const KEPT_HOUSE_GAMES: usize = 10;

/// The names that a host may remove from an open tournament. Each is remembered.
pub const REMOVALS: usize = 1_000;

/// Unfinished tournaments: of the whole server, and of one host.
pub const TOURNAMENTS: usize = 1_000;
pub const TOURNAMENTS_OF_A_HOST: usize = 20;

/// A tournament in which nothing has happened for this long ends.
pub const IDLE_TOURNAMENT: Duration = Duration::from_hours(7 * 24);

/// Codes that are drawn for a new tournament, until one is unused.
pub const CODE_TRIES: usize = 100;

/// The seats that one `welcome` lists.
pub const LISTED_SEATS: usize = 10_000;

/// Names that one address may claim or change in [`CLAIM_PERIOD`].
pub const CLAIMS: usize = 2_000;
pub const CLAIM_PERIOD: Duration = Duration::from_hours(1);

/// Addresses whose claims, or whose games, are counted.
pub const COUNTED_ADDRESSES: usize = 100_000;

/// Rows of a page of games or of the leaderboard: when none is asked for, and at most.
pub const DEFAULT_PAGE: u32 = 50;
pub const LONGEST_PAGE: u32 = 1_000;

/// Games that a query may pass over on the way to its page.
pub const SKIPPED_GAMES: u32 = 200_000;

/// Output that may wait for one connection, beyond what the system buffers.
pub const UNREAD_BYTES: usize = 1024 * 1024;

/// Output that may wait for all connections together.
pub const UNREAD_BYTES_IN_ALL: usize = 64 * 1024 * 1024;

/// A WebSocket's pings in a minute. Their pongs bypass the limits on unread output.
pub const PINGS: u32 = 600;

/// The head of an HTTP request.
pub const HTTP_HEAD_BYTES: usize = 32 * 1024;

/// Connections above `--max-connections` that are being told so; further ones are just closed.
pub const REFUSALS: usize = 128;

/// How long a closing connection has to read what it is owed.
pub const CLOSING_TIME: Duration = Duration::from_secs(10);

/// How long a peer may leave data or keepalive probes unanswered.
pub const DEAD_PEER_TIME: Duration = Duration::from_mins(1);
