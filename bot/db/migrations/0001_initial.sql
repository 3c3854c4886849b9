-- Instants are Unix seconds. Dates are ISO text in the server's own time zone.
-- Lists of words are text with spaces between them.

CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE guilds (
    id INTEGER PRIMARY KEY,
    channel_id INTEGER,
    post_time TEXT NOT NULL,
    timezone TEXT NOT NULL,
    games TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    ladder_length INTEGER,
    shift_length INTEGER,
    wrap INTEGER NOT NULL,
    moderator_role_id INTEGER,
    champion_role_id INTEGER,
    reminder_role_id INTEGER,
    share INTEGER NOT NULL,
    threads INTEGER NOT NULL,
    races INTEGER NOT NULL,
    coop INTEGER NOT NULL,
    challenges INTEGER NOT NULL,
    paused INTEGER NOT NULL,
    next_day_at REAL,
    removed_at REAL,
    fault TEXT,
    fault_told INTEGER NOT NULL,
    closed_season TEXT
);
CREATE INDEX guilds_due ON guilds (next_day_at) WHERE removed_at IS NULL;
CREATE INDEX guilds_removed ON guilds (removed_at) WHERE removed_at IS NOT NULL;

CREATE TABLE members (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    hidden INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
CREATE INDEX members_by_user ON members (user_id);

-- Word lists and sets of edits are immutable, stored once by content, and shared between servers.
CREATE TABLE word_lists (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    digest TEXT NOT NULL UNIQUE,
    spelling TEXT NOT NULL,
    size INTEGER NOT NULL
);
CREATE TABLE shelves (
    list_id INTEGER NOT NULL REFERENCES word_lists ON DELETE CASCADE,
    length INTEGER NOT NULL,
    words BLOB NOT NULL,
    PRIMARY KEY (list_id, length)
);
CREATE TABLE edits (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    digest TEXT NOT NULL UNIQUE,
    added TEXT NOT NULL,
    blocked TEXT NOT NULL
);

-- A server's dictionary history. The highest number is in use.
CREATE TABLE revisions (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    list_id INTEGER REFERENCES word_lists, -- NULL follows the bundled list through upgrades
    edits_id INTEGER REFERENCES edits,
    summary TEXT NOT NULL,
    user_id INTEGER,
    made_at REAL NOT NULL,
    deleted INTEGER NOT NULL,
    restores INTEGER,
    PRIMARY KEY (guild_id, number)
) WITHOUT ROWID;
CREATE INDEX revisions_by_list ON revisions (list_id) WHERE list_id IS NOT NULL;
CREATE INDEX revisions_by_edits ON revisions (edits_id) WHERE edits_id IS NOT NULL;

-- Previews that wait for Use or Cancel.
CREATE TABLE uploads (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    name TEXT NOT NULL,
    list_id INTEGER NOT NULL REFERENCES word_lists,
    made_at REAL NOT NULL
);

CREATE TABLE appeals (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    name TEXT NOT NULL,
    word TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    made_at REAL NOT NULL,
    open INTEGER NOT NULL,
    PRIMARY KEY (guild_id, name, word, user_id)
) WITHOUT ROWID;
CREATE TABLE rejected_words (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    name TEXT NOT NULL,
    word TEXT NOT NULL,
    PRIMARY KEY (guild_id, name, word)
) WITHOUT ROWID;

-- A day that is never posted is deleted, so numbers have no gaps and streaks can count them.
CREATE TABLE days (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    number INTEGER NOT NULL,
    date TEXT NOT NULL,
    opens_at REAL NOT NULL,
    closes_at REAL NOT NULL,
    posted INTEGER NOT NULL,
    excused INTEGER NOT NULL,
    wrapped_up INTEGER NOT NULL,
    channel_id INTEGER,
    message_id INTEGER,
    thread_id INTEGER,
    PRIMARY KEY (guild_id, number),
    UNIQUE (guild_id, date)
) WITHOUT ROWID;

-- Ids are never reused: buttons in old messages hold them.
CREATE TABLE puzzles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    kind TEXT NOT NULL,
    game TEXT NOT NULL,
    start TEXT NOT NULL,
    goal TEXT,
    par INTEGER NOT NULL,
    wrap INTEGER NOT NULL,
    difficulty TEXT,
    list_id INTEGER NOT NULL REFERENCES word_lists,
    edits_id INTEGER REFERENCES edits,
    number INTEGER,
    date TEXT,
    owner_id INTEGER,
    closes_at REAL
);
CREATE INDEX puzzles_by_guild ON puzzles (guild_id, kind, number);
CREATE INDEX puzzles_by_closing ON puzzles (guild_id, closes_at);
CREATE INDEX puzzles_by_owner ON puzzles (guild_id, owner_id) WHERE owner_id IS NOT NULL;
CREATE INDEX puzzles_by_list ON puzzles (list_id);
CREATE INDEX puzzles_by_edits ON puzzles (edits_id) WHERE edits_id IS NOT NULL;
CREATE UNIQUE INDEX one_daily ON puzzles (guild_id, game, number) WHERE kind = 'daily';

CREATE TABLE boards (
    puzzle_id INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    trail TEXT NOT NULL,
    hints TEXT NOT NULL,
    locked INTEGER NOT NULL,
    shared INTEGER NOT NULL,
    missed_par INTEGER NOT NULL,
    note TEXT,
    unknown_word TEXT,
    PRIMARY KEY (puzzle_id, user_id)
) WITHOUT ROWID;

-- Each player's counted attempt. Moves are NULL for one who gave up without finishing.
CREATE TABLE results (
    puzzle_id INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    moves INTEGER,
    hints INTEGER NOT NULL,
    points INTEGER NOT NULL,
    first_at_par INTEGER NOT NULL,
    trail TEXT NOT NULL,
    PRIMARY KEY (puzzle_id, user_id)
) WITHOUT ROWID;
CREATE INDEX results_by_member ON results (guild_id, user_id);

-- Daily results summed for 'all' and for each 'YYYY-MM', so that tables don't slow with age.
CREATE TABLE totals (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    period TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    points INTEGER NOT NULL,
    played INTEGER NOT NULL,
    first_at_par INTEGER NOT NULL,
    PRIMARY KEY (guild_id, period, user_id, game)
) WITHOUT ROWID;

-- Days that count for a streak although their puzzle was replaced.
CREATE TABLE streak_credits (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    game TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id, number, game)
) WITHOUT ROWID;

CREATE TABLE champions (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    month TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (guild_id, month, user_id)
) WITHOUT ROWID;

-- Champion roles that the bot has given, so that it can take them back with no member list.
CREATE TABLE role_holders (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    role_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, role_id, user_id)
) WITHOUT ROWID;

-- The public message of a race, a co-op or a challenge.
CREATE TABLE gatherings (
    puzzle_id INTEGER PRIMARY KEY REFERENCES puzzles ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    starts_at REAL NOT NULL,
    fair INTEGER NOT NULL
);

CREATE TABLE coop_moves (
    puzzle_id INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    user_id INTEGER,
    trail TEXT NOT NULL, -- the ladder after this move
    PRIMARY KEY (puzzle_id, turn)
) WITHOUT ROWID;

-- The outbox: whatever must happen on Discord exactly once. A row leaves when it is done.
CREATE TABLE deliveries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    due_at REAL NOT NULL,
    expires_at REAL NOT NULL,
    failures INTEGER NOT NULL,
    attempted_at REAL,
    attempted_in INTEGER,
    UNIQUE (guild_id, kind, subject)
);
CREATE INDEX deliveries_due ON deliveries (due_at);
