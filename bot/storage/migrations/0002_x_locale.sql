ALTER TABLE guilds ADD COLUMN language TEXT;

-- Outside servers. A person who reads and plays in English has no row.
CREATE TABLE player_languages (
    user_id INTEGER PRIMARY KEY,
    messages TEXT NOT NULL,
    daily TEXT NOT NULL,
    chosen INTEGER NOT NULL
);
