-- The newest puzzle when the name was first seen. A name can't spoil a later puzzle.
ALTER TABLE members ADD COLUMN named_after INTEGER NOT NULL DEFAULT 0;
UPDATE members SET named_after = (SELECT coalesce(max(id), 0) FROM puzzles);

-- Whether the winner was still in the server. NULL until Discord has been asked.
ALTER TABLE champions ADD COLUMN present INTEGER DEFAULT 1;

-- A co-op's one board is its last mover's.
INSERT OR IGNORE INTO boards (puzzle_id, user_id, trail, hints, locked, shared, missed_par)
SELECT puzzle_id, user_id, start, '', 0, 0, 0
FROM coop_moves AS move JOIN puzzles ON puzzles.id = puzzle_id
WHERE user_id IS NOT NULL
    AND turn = (SELECT max(turn) FROM coop_moves WHERE puzzle_id = move.puzzle_id);

UPDATE deliveries SET expires_at = due_at + 10 * 365 * 86400 WHERE kind = 'season';
UPDATE deliveries SET expires_at = due_at + 30 * 86400 WHERE kind = 'gathering';
