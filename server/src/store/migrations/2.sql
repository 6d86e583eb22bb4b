-- Format 2.

-- The highest numbers that have been deleted, so that none is used again.
ALTER TABLE counters ADD COLUMN deleted_game INTEGER NOT NULL DEFAULT 0;
ALTER TABLE counters ADD COLUMN deleted_player INTEGER NOT NULL DEFAULT 0;

CREATE TRIGGER game_deleted AFTER DELETE ON games BEGIN
    UPDATE counters SET deleted_game = old.id WHERE deleted_game < old.id;
END;

CREATE TRIGGER player_deleted AFTER DELETE ON players BEGIN
    UPDATE counters SET deleted_player = old.id WHERE deleted_player < old.id;
END;

-- Rows that were deleted by hand have left their numbers in others.
UPDATE counters SET
    deleted_game = (SELECT coalesce(max(last_game), 0) FROM standings),
    deleted_player = (SELECT coalesce(max(max(x, o)), 0) FROM games);

-- The time for a move, if the players chose one.
ALTER TABLE games ADD COLUMN move_ms INTEGER;
-- The first eight bytes of the SHA-256 of the room's folded name, little-endian.
ALTER TABLE games ADD COLUMN room INTEGER;
-- In a series: twice each side's points before this game, and when it ended.
ALTER TABLE games ADD COLUMN x_half_points INTEGER;
ALTER TABLE games ADD COLUMN o_half_points INTEGER;
ALTER TABLE games ADD COLUMN ended_at INTEGER;

CREATE INDEX series_games ON games (ended_at) WHERE ended_at NOT NULL;
