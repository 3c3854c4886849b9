-- Who has been shown the answer to a daily that a moderator chose, until its day is over.
CREATE TABLE seen_answers (
    who TEXT NOT NULL, -- their id, or a digest of it once they have deleted their data
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    game TEXT NOT NULL,
    words TEXT NOT NULL, -- a lock's word, or a ladder's ends in sorted order
    puzzle_id INTEGER REFERENCES puzzles ON DELETE SET NULL, -- once it has opened
    expires_at REAL NOT NULL,
    PRIMARY KEY (who, guild_id, game, words)
) WITHOUT ROWID;
CREATE INDEX seen_answers_by_words ON seen_answers (guild_id, game, words);
CREATE INDEX seen_answers_by_puzzle ON seen_answers (puzzle_id);
INSERT INTO seen_answers (who, guild_id, game, words, puzzle_id, expires_at)
    SELECT CAST(setter_id AS TEXT), guild_id, game, coalesce(word,
        CASE WHEN start < goal THEN start || ' ' || goal ELSE goal || ' ' || start END),
        max((SELECT id FROM puzzles WHERE state = 'opened' AND series_id = guild_id
            AND puzzles.date = queued.date AND puzzles.game = queued.game
            AND mode = 'daily' AND replaced = 0 AND owner_id = setter_id)),
        max(made_at) + 30 * 86400
    FROM queued WHERE setter_id IS NOT NULL GROUP BY 1, 2, 3, 4;

-- Its player knew the answer, so it counts only for their streak.
ALTER TABLE results ADD COLUMN seen_answer INTEGER NOT NULL DEFAULT 0;
ALTER TABLE voided_results ADD COLUMN seen_answer INTEGER NOT NULL DEFAULT 0;
UPDATE results SET seen_answer = 1 WHERE (puzzle_id, user_id) IN
    (SELECT id, owner_id FROM puzzles WHERE mode IN ('daily', 'challenge') AND owner_id > 0);
UPDATE voided_results SET seen_answer = 1 WHERE (puzzle_id, user_id) IN
    (SELECT id, owner_id FROM puzzles WHERE mode = 'daily' AND owner_id > 0);

ALTER TABLE puzzles ADD COLUMN unusual_par INTEGER NOT NULL DEFAULT 0;
