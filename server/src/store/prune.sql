-- What follows the deletion of games.

-- Each player's games that are left, with the one before in the same variant.
CREATE TEMP TABLE links (
    player, game, variant, previous,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;

INSERT INTO links
SELECT player, game, variant, lag(game) OVER (PARTITION BY player, variant ORDER BY game)
FROM (SELECT x AS player, id AS game, variant FROM games UNION SELECT o, id, variant FROM games);

UPDATE games SET x_previous = (SELECT previous FROM links WHERE player = x AND game = id)
WHERE x_previous NOT IN (SELECT id FROM games);

UPDATE games SET o_previous = (SELECT previous FROM links WHERE player = o AND game = id)
WHERE o_previous NOT IN (SELECT id FROM games);

UPDATE standings
SET last_game = (SELECT max(game) FROM links WHERE player = standings.player AND variant = 0)
WHERE last_game NOT IN (SELECT id FROM games);

UPDATE ultimate_standings
SET last_game = (SELECT max(game) FROM links WHERE player = ultimate_standings.player AND variant = 1)
WHERE last_game NOT IN (SELECT id FROM games);

-- A name without a claim, a rating, a game or a tournament has nothing left to keep.
DELETE FROM players
WHERE token_hash IS NULL
  AND id NOT IN (SELECT player FROM links)
  AND id NOT IN (SELECT player FROM entrants UNION SELECT host FROM tournaments)
  AND id NOT IN (SELECT player FROM standings WHERE wins OR draws OR losses)
  AND id NOT IN (SELECT player FROM ultimate_standings WHERE wins OR draws OR losses);

DELETE FROM standings WHERE player NOT IN (SELECT id FROM players);
DELETE FROM ultimate_standings WHERE player NOT IN (SELECT id FROM players);

DROP TABLE links;
