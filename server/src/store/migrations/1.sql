-- Format 1. The comments inside each statement are kept, so `.schema` shows them.

CREATE TABLE players (
    id         INTEGER PRIMARY KEY,
    name       TEXT NOT NULL,
    key        TEXT NOT NULL UNIQUE, -- the name after NFKC and lower-casing
    token_hash BLOB                  -- SHA-256 of the claim's token; NULL for guests and the house
) STRICT;

CREATE TABLE standings (
    -- One row a player. Apart from `players`, so that a result rewrites few pages.
    player     INTEGER PRIMARY KEY REFERENCES players,
    rating     REAL NOT NULL,        -- Glicko-2
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    human      INTEGER NOT NULL,     -- 1 if a person played its latest rated game
    wins       INTEGER NOT NULL,     -- of rated games
    draws      INTEGER NOT NULL,
    losses     INTEGER NOT NULL,
    last_game  INTEGER REFERENCES games -- no finished game of this player has a higher number
) STRICT;

CREATE TABLE games (
    id         INTEGER PRIMARY KEY,
    started_at INTEGER NOT NULL,     -- seconds since 1970, UTC
    x          INTEGER NOT NULL REFERENCES players,
    x_human    INTEGER NOT NULL,     -- 1 for a person, 0 for a bot
    x_claimed  INTEGER NOT NULL,     -- 0 for a guest
    x_previous INTEGER REFERENCES games, -- this player's game before; the links replace an index
    o          INTEGER NOT NULL REFERENCES players,
    o_human    INTEGER NOT NULL,
    o_claimed  INTEGER NOT NULL,
    o_previous INTEGER REFERENCES games,
    moves      INTEGER NOT NULL,     -- a digit a move, as on a number pad: 519 is B2 A1 C3
    winner     INTEGER,              -- 1 for X, 2 for O
    reason     INTEGER REFERENCES reasons -- NULL while the game runs
) STRICT;

CREATE INDEX running_games ON games (id) WHERE reason IS NULL;

CREATE TABLE reasons (
    id   INTEGER PRIMARY KEY,
    name TEXT NOT NULL
) STRICT;

INSERT INTO reasons VALUES
    (1, 'three_in_a_row'), (2, 'board_full'), (3, 'resigned'), (4, 'timeout'),
    (5, 'illegal_move'), (6, 'disconnected'), (7, 'aborted');

CREATE TABLE counters (
    guests INTEGER NOT NULL          -- the N of the latest guest-N
) STRICT;

INSERT INTO counters VALUES (0);
