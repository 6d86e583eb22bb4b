-- Format 2.

-- The highest numbers that have been deleted, so that none is used again.
ALTER TABLE counters ADD COLUMN deleted_game INTEGER NOT NULL DEFAULT 0;
ALTER TABLE counters ADD COLUMN deleted_player INTEGER NOT NULL DEFAULT 0;

-- The first eight bytes of the SHA-256 of the room's folded name, little-endian.
ALTER TABLE games ADD COLUMN room INTEGER;

-- 0 for the classic game, and 1 for Ultimate.
ALTER TABLE games ADD COLUMN variant INTEGER NOT NULL DEFAULT 0;

-- In Ultimate, the names of the squares, like 'E5 D6 A9'; `moves` is then 0.
ALTER TABLE games ADD COLUMN ultimate_moves TEXT;

CREATE INDEX ultimate_games ON games (id) WHERE variant = 1;

INSERT OR REPLACE INTO reasons VALUES (8, 'more_boards');

CREATE TABLE ultimate_standings (
    -- As `standings`, for those who have played Ultimate. One table for both would need a wider key,
    -- which would cost every classic game.
    player     INTEGER PRIMARY KEY REFERENCES players,
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    human      INTEGER NOT NULL,
    wins       INTEGER NOT NULL,
    draws      INTEGER NOT NULL,
    losses     INTEGER NOT NULL,
    last_game  INTEGER REFERENCES games -- the links between games stay in their variant
) STRICT;

CREATE TABLE terms (
    -- Only a game with a chosen clock, or in a series or a tournament, has a row. Each move
    -- rewrites its row of `games`, so columns there would cost every game.
    game          INTEGER PRIMARY KEY REFERENCES games,
    move_ms       INTEGER,           -- the time for a move, if the players chose one
    x_half_points INTEGER,           -- in a series, twice the points before this game
    o_half_points INTEGER,
    ended_at      INTEGER,           -- in a series; seconds since 1970, UTC
    tournament    TEXT REFERENCES tournaments
) STRICT;

CREATE INDEX series_games ON terms (ended_at) WHERE ended_at NOT NULL;

CREATE INDEX tournament_games ON terms (tournament) WHERE tournament NOT NULL;

CREATE TABLE tournaments (
    code      TEXT PRIMARY KEY,
    host      INTEGER NOT NULL REFERENCES players,
    title     TEXT NOT NULL,
    system    TEXT NOT NULL,         -- round_robin, swiss or knockout
    variant   INTEGER NOT NULL,      -- as in `games`
    rounds    INTEGER,               -- if the host chose
    move_ms   INTEGER NOT NULL,
    pause_ms  INTEGER,               -- if the host chose
    status    TEXT NOT NULL,         -- open, running or finished
    active_at INTEGER NOT NULL       -- its latest change; seconds since 1970, UTC
) STRICT, WITHOUT ROWID;

CREATE INDEX unfinished_tournaments ON tournaments (code) WHERE status != 'finished';

CREATE TABLE entrants (
    tournament TEXT NOT NULL REFERENCES tournaments,
    player     INTEGER NOT NULL REFERENCES players,
    place      INTEGER,              -- the order of joining, and once it has begun the seed, from 0;
                                     -- NULL if the host removed the name before that
    human      INTEGER NOT NULL,
    has_left   INTEGER NOT NULL,     -- after the beginning
    present    INTEGER NOT NULL,     -- at the end
    PRIMARY KEY (tournament, player)
) STRICT, WITHOUT ROWID;

CREATE TABLE matches (
    -- Results stand here too, so that they outlast pruned games. Two players meet once, so a
    -- match's games are theirs in its tournament.
    tournament   TEXT NOT NULL REFERENCES tournaments,
    round        INTEGER NOT NULL,   -- from 1
    number       INTEGER NOT NULL,   -- from 0 in each round
    first        INTEGER NOT NULL,   -- a seed; X in the first game
    second       INTEGER,            -- NULL for a bye
    results      TEXT NOT NULL,      -- a character a game: 1 or 2 won, = drawn, - both absent
    first_us     INTEGER NOT NULL,   -- the microseconds that its timed moves took
    first_moves  INTEGER NOT NULL,
    second_us    INTEGER NOT NULL,
    second_moves INTEGER NOT NULL,
    PRIMARY KEY (tournament, round, number)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER game_deleted AFTER DELETE ON games BEGIN
    DELETE FROM terms WHERE game = old.id;
    UPDATE counters SET deleted_game = old.id WHERE deleted_game < old.id;
END;

CREATE TRIGGER player_deleted AFTER DELETE ON players BEGIN
    UPDATE counters SET deleted_player = old.id WHERE deleted_player < old.id;
END;

-- Rows that were deleted by hand have left their numbers in others.
UPDATE counters SET
    deleted_game = (SELECT coalesce(max(last_game), 0) FROM standings),
    deleted_player = (SELECT coalesce(max(max(x, o)), 0) FROM games);
