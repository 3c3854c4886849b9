-- The newest puzzle when the name was first seen. A name can't spoil a later puzzle.
ALTER TABLE members ADD COLUMN named_after INTEGER NOT NULL DEFAULT 0;
UPDATE members SET named_after = (SELECT coalesce(max(id), 0) FROM puzzles);

-- Whether the winner was still in the server. NULL until Discord has been asked.
ALTER TABLE champions ADD COLUMN present INTEGER DEFAULT 1;

UPDATE deliveries SET expires_at = due_at + 30 * 86400 WHERE kind = 'gathering';
