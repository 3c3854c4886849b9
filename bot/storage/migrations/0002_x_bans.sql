-- Apart from members, so that deleting one's data lifts no ban.
CREATE TABLE bans (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

-- NULL for play from before times were kept.
ALTER TABLE boards ADD COLUMN began_at REAL;
ALTER TABLE results ADD COLUMN began_at REAL;
ALTER TABLE results ADD COLUMN finished_at REAL;

-- Who began a daily, and had neither finished nor given up when it closed.
CREATE TABLE unfinished (
    puzzle_id INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    began_at REAL,
    PRIMARY KEY (puzzle_id, user_id)
) WITHOUT ROWID;
CREATE INDEX unfinished_by_member ON unfinished (guild_id, user_id);

-- What a void took away, kept so that it can be put back.
CREATE TABLE voided_results (
    puzzle_id INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    moves INTEGER,
    hints INTEGER NOT NULL,
    points INTEGER NOT NULL,
    first_at_par INTEGER NOT NULL,
    route TEXT NOT NULL,
    slips INTEGER,
    ace INTEGER NOT NULL,
    played TEXT NOT NULL,
    began_at REAL,
    finished_at REAL,
    PRIMARY KEY (puzzle_id, user_id)
) WITHOUT ROWID;
CREATE TABLE voided_credits (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    game TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id, number, game)
) WITHOUT ROWID;

-- Who first won a season under format 1's rule, which the totals can't tell. Noted at a recount.
CREATE TABLE old_titles (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    month TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (guild_id, month, user_id)
) WITHOUT ROWID;
