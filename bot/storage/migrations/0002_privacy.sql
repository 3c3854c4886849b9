-- What a member had used up when they deleted their data, so that deleting resets no limit.
CREATE TABLE remnants (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    who TEXT NOT NULL, -- a digest of the member's id
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    expires_at REAL NOT NULL
);
CREATE INDEX remnants_by_member ON remnants (who, guild_id);
