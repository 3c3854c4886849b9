-- The newest puzzle when the name was first seen, as for members.
ALTER TABLE players ADD COLUMN named_after INTEGER NOT NULL DEFAULT 0;

-- A player's sums on a shared series: for 'all', a month, a week and a date, by game and for 'both'.
CREATE TABLE world_scores (
    series_id INTEGER NOT NULL REFERENCES series ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    period TEXT NOT NULL,
    game TEXT NOT NULL,
    points INTEGER NOT NULL,
    tiebreak INTEGER NOT NULL,
    played INTEGER NOT NULL,
    at_par INTEGER NOT NULL,
    in_world INTEGER NOT NULL, -- as in players, so that the index holds only those to be named
    PRIMARY KEY (series_id, user_id, period, game)
) WITHOUT ROWID;
CREATE INDEX world_leaders
    ON world_scores (series_id, period, game, points DESC, tiebreak DESC, user_id)
    WHERE in_world = 1;

-- How many players have each score, so that a rank is found without going through them.
CREATE TABLE world_counts (
    series_id INTEGER NOT NULL REFERENCES series ON DELETE CASCADE,
    period TEXT NOT NULL,
    game TEXT NOT NULL,
    points INTEGER NOT NULL,
    tiebreak INTEGER NOT NULL,
    players INTEGER NOT NULL,
    at_par INTEGER NOT NULL,
    PRIMARY KEY (series_id, period, game, points, tiebreak)
) WITHOUT ROWID;
CREATE INDEX empty_world_counts ON world_counts (players) WHERE players = 0;
