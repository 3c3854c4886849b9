-- The words that a daily counts against the caps. NULL until they are first needed, for format 1's.
ALTER TABLE puzzles ADD COLUMN spent TEXT;
CREATE INDEX dailies_by_difficulty ON puzzles (guild_id, game, difficulty, number)
    WHERE mode = 'daily';
