ALTER TABLE guilds ADD COLUMN solvers_room INTEGER NOT NULL DEFAULT 0;

-- A solvers' room goes by its day's newest puzzle, so a replacement gets a room of its own.
CREATE TABLE rooms (
    puzzle_id INTEGER PRIMARY KEY REFERENCES puzzles ON DELETE CASCADE,
    thread_id INTEGER NOT NULL UNIQUE
);

-- Who has earned a place in the latest room, and whether they are still to be let in.
CREATE TABLE room_guests (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    puzzle_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    waiting INTEGER NOT NULL,
    PRIMARY KEY (guild_id, puzzle_id, user_id)
) WITHOUT ROWID;
