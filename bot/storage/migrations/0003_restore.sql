-- What people have asked the bot to forget or stop, so that a restore can do it again.
CREATE TABLE opt_outs (
    who TEXT NOT NULL, -- a digest of the person's id
    kind TEXT NOT NULL,
    guild_id INTEGER NOT NULL, -- 0 unless it is about one server
    hidden_id INTEGER, -- the id itself, for a hidden member whom a backup may not know
    token TEXT NOT NULL, -- tells one request from the next
    PRIMARY KEY (who, kind, guild_id)
) WITHOUT ROWID;
