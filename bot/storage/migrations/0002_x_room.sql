ALTER TABLE guilds ADD COLUMN solvers_room INTEGER NOT NULL DEFAULT 0;
ALTER TABLE days ADD COLUMN room_id INTEGER;

-- Who belongs in the latest day's solvers' room, and whether Discord has been told.
CREATE TABLE room_guests (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    number INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    welcome INTEGER NOT NULL,
    settled INTEGER NOT NULL,
    PRIMARY KEY (guild_id, number, user_id)
) WITHOUT ROWID;
