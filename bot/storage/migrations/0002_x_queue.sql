ALTER TABLE puzzles ADD COLUMN title TEXT;

-- Dailies that moderators chose, from their preview until their day is over.
CREATE TABLE queued (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    date TEXT NOT NULL,
    game TEXT NOT NULL,
    start TEXT NOT NULL,
    goal TEXT,
    word TEXT,
    par INTEGER NOT NULL,
    difficulty TEXT NOT NULL,
    title TEXT,
    setter_id INTEGER,
    made_at REAL NOT NULL,
    preview_id INTEGER NOT NULL,
    state TEXT NOT NULL,
    missed_on TEXT,
    cause TEXT
);
CREATE INDEX queued_by_date ON queued (guild_id, date);
CREATE UNIQUE INDEX one_queued ON queued (guild_id, date, game) WHERE state = 'waiting';
