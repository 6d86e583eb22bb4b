-- Format 2.

-- The highest numbers that have been deleted, so that none is used again.
ALTER TABLE counters ADD COLUMN deleted_game INTEGER NOT NULL DEFAULT 0;
ALTER TABLE counters ADD COLUMN deleted_player INTEGER NOT NULL DEFAULT 0;

-- The first eight bytes of the SHA-256 of the room's folded name, little-endian.
ALTER TABLE games ADD COLUMN room INTEGER;

CREATE TABLE terms (
    -- Only a game with a chosen clock, or in a series, has a row. Each move rewrites its row of
    -- `games`, so columns there would cost every game.
    game          INTEGER PRIMARY KEY REFERENCES games,
    move_ms       INTEGER,           -- the time for a move, if the players chose one
    x_half_points INTEGER,           -- in a series, twice the points before this game
    o_half_points INTEGER,
    ended_at      INTEGER            -- in a series; seconds since 1970, UTC
) STRICT;

CREATE INDEX series_games ON terms (ended_at) WHERE ended_at NOT NULL;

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
