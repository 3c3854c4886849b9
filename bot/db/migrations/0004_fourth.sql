-- The sweep.
ALTER TABLE boards ADD COLUMN found TEXT NOT NULL DEFAULT '';
ALTER TABLE boards ADD COLUMN sweep_route TEXT NOT NULL DEFAULT '';
ALTER TABLE results ADD COLUMN swept INTEGER NOT NULL DEFAULT 0;
ALTER TABLE voided_results ADD COLUMN swept INTEGER NOT NULL DEFAULT 0;

-- Rated practice.
CREATE TABLE ratings (
    user_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    run INTEGER NOT NULL,
    best_run INTEGER NOT NULL,
    played INTEGER NOT NULL,
    PRIMARY KEY (user_id, game)
) WITHOUT ROWID;

CREATE TABLE rated_puzzles (
    puzzle_id INTEGER NOT NULL PRIMARY KEY REFERENCES puzzles ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    uploaded INTEGER NOT NULL,
    language TEXT NOT NULL,
    length INTEGER NOT NULL,
    par INTEGER NOT NULL,
    effort INTEGER NOT NULL,
    rating_before INTEGER NOT NULL,
    rating_after INTEGER NOT NULL,
    run INTEGER NOT NULL,
    outcome TEXT, -- NULL until it is won or lost
    FOREIGN KEY (user_id, game) REFERENCES ratings ON DELETE CASCADE
);
CREATE INDEX rated_by_player ON rated_puzzles (user_id, game);

CREATE TABLE class_ratings (
    uploaded INTEGER NOT NULL,
    game TEXT NOT NULL,
    language TEXT NOT NULL,
    length INTEGER NOT NULL,
    par INTEGER NOT NULL,
    effort INTEGER NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    results INTEGER NOT NULL,
    PRIMARY KEY (uploaded, game, language, length, par, effort)
) WITHOUT ROWID;

-- A race's time limit, for its rematch. That of one which ended early can't be told.
ALTER TABLE matches ADD COLUMN minutes INTEGER;
UPDATE matches SET minutes = (
    SELECT round((closes_at - starts_at) / 60) FROM puzzles
    WHERE id = puzzle_id AND mode = 'race' AND closes_at - starts_at > 59
        AND abs(closes_at - starts_at - 60 * round((closes_at - starts_at) / 60)) < 0.001
);

-- A streak is counted at each finish, from this index without the rows.
DROP INDEX results_by_member;
CREATE INDEX results_by_member ON results (series_id, user_id, puzzle_id, moves);

ALTER TABLE guilds ADD COLUMN games_channel_id INTEGER;

-- Where a previewed list can be fetched again, to read it with other options.
ALTER TABLE uploads ADD COLUMN file_url TEXT;
-- What its preview said, for showing it again.
ALTER TABLE uploads ADD COLUMN report TEXT;

-- A previewed theme's days and words, for rerolling a day.
ALTER TABLE queued ADD COLUMN theme TEXT;

-- The copy without coarse common words that took an older upload's place.
ALTER TABLE word_lists ADD COLUMN screened_id INTEGER;
CREATE INDEX lists_by_screened ON word_lists (screened_id) WHERE screened_id IS NOT NULL;
