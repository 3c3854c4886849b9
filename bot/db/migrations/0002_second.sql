ALTER TABLE days ADD COLUMN downtime REAL NOT NULL DEFAULT 0;
ALTER TABLE days ADD COLUMN redated INTEGER NOT NULL DEFAULT 0;
CREATE INDEX days_by_closing ON days (closes_at);

ALTER TABLE guilds ADD COLUMN resumed INTEGER NOT NULL DEFAULT 0;

-- A row of edits with a parent holds only what differs from it. Cleared words are no longer edited.
ALTER TABLE edits ADD COLUMN cleared TEXT NOT NULL DEFAULT '';
ALTER TABLE edits ADD COLUMN parent_id INTEGER REFERENCES edits;
CREATE INDEX edits_by_parent ON edits (parent_id) WHERE parent_id IS NOT NULL;

-- How a list's file was read, as JSON. NULL for the bundled list and for format 1's uploads.
ALTER TABLE uploads ADD COLUMN options TEXT;
ALTER TABLE revisions ADD COLUMN options TEXT;

-- Puzzles with higher ids were made after the revision.
ALTER TABLE revisions ADD COLUMN after_puzzle INTEGER NOT NULL DEFAULT 0;

-- A deleted revision's list, for as long as the server has puzzles from it.
ALTER TABLE revisions ADD COLUMN former_list_id INTEGER;
CREATE INDEX revisions_by_former_list ON revisions (guild_id, former_list_id)
    WHERE former_list_id IS NOT NULL;

-- Format 1 forgot them, so pair its ownerless lists (list 1 is bundled) with deleted revisions.
WITH ownerless AS (
    SELECT guild_id, list_id,
        row_number() OVER (PARTITION BY guild_id ORDER BY list_id DESC) AS place
    FROM (SELECT guild_id, list_id FROM puzzles WHERE list_id != 1
        EXCEPT SELECT guild_id, list_id FROM revisions)
)
UPDATE revisions SET former_list_id = (
    SELECT list_id FROM ownerless WHERE guild_id = revisions.guild_id AND place = (
        SELECT count(*) FROM revisions AS later
        WHERE guild_id = revisions.guild_id AND deleted AND number >= revisions.number)
) WHERE deleted;

-- Only a plain undo keeps `restores`. A rollback to a chosen version is a change like any other.
UPDATE revisions SET restores = NULL WHERE (guild_id, number) IN (
    SELECT undo.guild_id, undo.number FROM revisions AS undo
    JOIN revisions AS last ON last.guild_id = undo.guild_id AND last.number = undo.number - 1
    LEFT JOIN revisions AS target ON target.guild_id = undo.guild_id
        AND target.number = coalesce(last.restores, last.number) - 1
    WHERE undo.restores != coalesce(target.restores, target.number, 0)
);

-- The newest puzzle when the name was first seen. A name can't spoil a later puzzle.
ALTER TABLE members ADD COLUMN named_after INTEGER NOT NULL DEFAULT 0;
UPDATE members SET named_after = (SELECT coalesce(max(id), 0) FROM puzzles);

-- Whether the winner was still in the server. NULL until Discord has been asked.
ALTER TABLE champions ADD COLUMN present INTEGER DEFAULT 1;

-- What a member had used up when they deleted their data, so that deleting resets no limit.
CREATE TABLE used_limits (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    who TEXT NOT NULL, -- a digest of the member's id
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    expires_at REAL NOT NULL
);
CREATE INDEX used_limits_by_member ON used_limits (who, guild_id);

-- Paid hints are drawn from their keys, so a note is only ever a problem.
UPDATE boards SET note = NULL WHERE note LIKE '💡%';

ALTER TABLE facts RENAME TO metadata;
ALTER TABLE gatherings RENAME TO matches;
ALTER TABLE boards RENAME COLUMN locked TO final;
ALTER TABLE boards RENAME COLUMN trail TO route;
ALTER TABLE results RENAME COLUMN trail TO route;
ALTER TABLE coop_moves RENAME COLUMN trail TO route;

-- Being replaced is a daily's status, not a mode.
DROP INDEX one_daily;
ALTER TABLE puzzles RENAME COLUMN kind TO mode;
ALTER TABLE puzzles ADD COLUMN replaced INTEGER NOT NULL DEFAULT 0;
UPDATE puzzles SET mode = 'daily', replaced = 1 WHERE mode = 'replaced';
CREATE UNIQUE INDEX one_daily ON puzzles (guild_id, game, number)
    WHERE mode = 'daily' AND replaced = 0;

-- A delivery's subject is a JSON object, no longer values with colons between them.
UPDATE deliveries SET kind = iif(kind = 'gathering', 'match', kind), subject = (
    SELECT CASE
        WHEN kind = 'daily' THEN json_object('number', head, 'date', tail)
        WHEN kind IN ('edit', 'thread', 'recap') THEN json_object('number', head)
        WHEN kind = 'retract' THEN json_object('channel_id', head, 'message_id', CAST(tail AS INTEGER))
        WHEN kind = 'share' THEN json_object('puzzle_id', head, 'user_id', CAST(tail AS INTEGER))
        WHEN kind = 'season' THEN json_object('month', subject)
        WHEN kind = 'gathering' THEN json_object('puzzle_id', head)
        WHEN kind = 'redraw' THEN json_object('puzzle_id', head, 'occasion', tail)
        WHEN kind = 'notice' THEN json_object('at', head)
        ELSE '{}' END
    FROM (SELECT CAST(subject AS INTEGER) AS head, substr(subject, instr(subject, ':') + 1) AS tail)
);

-- When a delivery expires is worked out from its subject and from when it first fell due.
ALTER TABLE deliveries RENAME COLUMN expires_at TO first_due_at;
UPDATE deliveries SET first_due_at = iif(
    kind IN ('share', 'thread', 'welcome'), first_due_at - 86400, due_at);

ALTER TABLE boards ADD COLUMN played TEXT NOT NULL DEFAULT '';

ALTER TABLE results ADD COLUMN slips INTEGER;
ALTER TABLE results ADD COLUMN ace INTEGER NOT NULL DEFAULT 0;
UPDATE results SET ace = 1 WHERE first_at_par AND hints = 0;

ALTER TABLE puzzles ADD COLUMN strict INTEGER NOT NULL DEFAULT 0;

-- The words that a daily counts against the caps. NULL until they are first needed, for format 1's.
ALTER TABLE puzzles ADD COLUMN spent TEXT;
CREATE INDEX dailies_by_difficulty ON puzzles (guild_id, game, difficulty, number)
    WHERE mode = 'daily';

ALTER TABLE guilds ADD COLUMN scoring TEXT NOT NULL DEFAULT 'best';

ALTER TABLE results ADD COLUMN played TEXT NOT NULL DEFAULT '';

ALTER TABLE boards ADD COLUMN turns INTEGER NOT NULL DEFAULT 0;
ALTER TABLE boards ADD COLUMN card_channel_id INTEGER;
ALTER TABLE boards ADD COLUMN card_message_id INTEGER;

ALTER TABLE totals ADD COLUMN aces INTEGER NOT NULL DEFAULT 0;
WITH daily_aces AS (
    SELECT results.guild_id, substr(date, 1, 7) AS month, user_id, game
    FROM results JOIN puzzles ON id = puzzle_id WHERE ace AND mode = 'daily'
)
INSERT INTO totals (guild_id, period, user_id, game, points, played, first_at_par, aces)
    SELECT guild_id, month, user_id, game, 0, 0, 0, count(*) FROM daily_aces GROUP BY 1, 2, 3, 4
    UNION ALL
    SELECT guild_id, 'all', user_id, game, 0, 0, 0, count(*) FROM daily_aces GROUP BY 1, 3, 4
ON CONFLICT (guild_id, period, user_id, game) DO UPDATE SET aces = excluded.aces;

-- Format 1 forgot undone words. What is known is the best finish, and the ladder as it stands.
-- A lock's word may only have been passed through, unless one was typed over par.
UPDATE boards SET played = coalesce((
    SELECT group_concat(value, ' ') FROM (
        SELECT value FROM puzzles
        LEFT JOIN results ON results.puzzle_id = puzzles.id AND results.user_id = boards.user_id
        JOIN json_each('[' || replace(json_quote(
            coalesce(results.route, start) || iif(goal IS NULL, '', ' ' || boards.route)
        ), ' ', '","') || ']')
        WHERE puzzles.id = boards.puzzle_id AND value != start AND (goal IS NOT NULL
            OR boards.missed_par AND substr(results.route, -length(start)) = value)
        GROUP BY value ORDER BY min(key))
), '') WHERE NOT final;

-- Seasons up to this one were won before aces broke ties, and keep the rule they were won under.
ALTER TABLE guilds ADD COLUMN last_old_season TEXT;
UPDATE guilds SET last_old_season = closed_season;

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
    series_id INTEGER NOT NULL,
    began_at REAL,
    PRIMARY KEY (puzzle_id, user_id)
) WITHOUT ROWID;
CREATE INDEX unfinished_by_member ON unfinished (series_id, user_id);

-- What a void took away, kept so that it can be put back.
CREATE TABLE voided_results (
    puzzle_id INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    series_id INTEGER NOT NULL,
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

-- Dates are those of the first and last dailies. Players' sums are periods in `totals`.
CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    name TEXT NOT NULL,
    first TEXT NOT NULL,
    last TEXT NOT NULL,
    stopped_at REAL
);
CREATE INDEX tournaments_by_guild ON tournaments (guild_id, last);

CREATE TABLE teams (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    role_id INTEGER NOT NULL,
    place INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (tournament_id, role_id)
) WITHOUT ROWID;

-- A player's day in a tournament: a row for each game, and their sum as the game 'both'.
CREATE TABLE tournament_scores (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    date TEXT NOT NULL,
    game TEXT NOT NULL,
    puzzle_id INTEGER,
    role_id INTEGER,
    points INTEGER NOT NULL,
    aces INTEGER NOT NULL,
    played INTEGER NOT NULL, -- 0 while the result is void
    PRIMARY KEY (guild_id, user_id, tournament_id, date, game),
    FOREIGN KEY (guild_id, user_id) REFERENCES members ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX best_of_team
    ON tournament_scores (tournament_id, role_id, game, date, points DESC, aces DESC, played);

-- The posts that have been queued for a tournament, so that none is queued again.
CREATE TABLE tournament_posts (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    kind TEXT NOT NULL,
    PRIMARY KEY (tournament_id, kind)
) WITHOUT ROWID;

-- A series owns days and puzzles. A server's own has the server's id. A shared one belongs to a
-- language, and its id is negative, which none of Discord's is.
CREATE TABLE series (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER UNIQUE REFERENCES guilds ON DELETE CASCADE,
    language TEXT UNIQUE,
    CHECK ((guild_id IS NULL) != (language IS NULL))
);
INSERT INTO series (id, guild_id) SELECT id, id FROM guilds;

-- People apart from any server. Their name is kept only while they are in the world table.
CREATE TABLE players (
    user_id INTEGER PRIMARY KEY,
    name TEXT,
    in_world INTEGER NOT NULL DEFAULT 0
);

ALTER TABLE guilds ADD COLUMN source TEXT NOT NULL DEFAULT 'own';
ALTER TABLE results RENAME COLUMN guild_id TO series_id;

-- SQLite can change what a column refers to only by making its table again.
CREATE TABLE new_days (
    series_id INTEGER NOT NULL REFERENCES series ON DELETE CASCADE,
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
    downtime REAL NOT NULL DEFAULT 0,
    redated INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (series_id, number),
    UNIQUE (series_id, date)
) WITHOUT ROWID;
INSERT INTO new_days SELECT * FROM days;
DROP TABLE days;
ALTER TABLE new_days RENAME TO days;
CREATE INDEX days_by_closing ON days (closes_at);

CREATE TABLE new_puzzles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    series_id INTEGER NOT NULL REFERENCES series ON DELETE CASCADE,
    mode TEXT NOT NULL,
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
    closes_at REAL,
    replaced INTEGER NOT NULL DEFAULT 0,
    strict INTEGER NOT NULL DEFAULT 0,
    spent TEXT,
    title TEXT
);
INSERT INTO new_puzzles SELECT * FROM puzzles;
DELETE FROM sqlite_sequence WHERE name = 'new_puzzles';
UPDATE sqlite_sequence SET name = 'new_puzzles' WHERE name = 'puzzles';
DROP TABLE puzzles;
ALTER TABLE new_puzzles RENAME TO puzzles;
CREATE INDEX puzzles_by_series ON puzzles (series_id, mode, number);
CREATE INDEX puzzles_by_closing ON puzzles (series_id, closes_at);
CREATE INDEX puzzles_by_owner ON puzzles (series_id, owner_id) WHERE owner_id IS NOT NULL;
CREATE INDEX puzzles_by_list ON puzzles (list_id);
CREATE INDEX puzzles_by_edits ON puzzles (edits_id) WHERE edits_id IS NOT NULL;
CREATE UNIQUE INDEX one_daily ON puzzles (series_id, game, number)
    WHERE mode = 'daily' AND replaced = 0;
CREATE INDEX dailies_by_difficulty ON puzzles (series_id, game, difficulty, number)
    WHERE mode = 'daily';

CREATE TABLE new_totals (
    series_id INTEGER NOT NULL REFERENCES series ON DELETE CASCADE,
    period TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    points INTEGER NOT NULL,
    played INTEGER NOT NULL,
    first_at_par INTEGER NOT NULL,
    aces INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (series_id, period, user_id, game)
) WITHOUT ROWID;
INSERT INTO new_totals SELECT * FROM totals;
DROP TABLE totals;
ALTER TABLE new_totals RENAME TO totals;

CREATE TABLE new_streak_credits (
    series_id INTEGER NOT NULL REFERENCES series ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    game TEXT NOT NULL,
    PRIMARY KEY (series_id, user_id, number, game)
) WITHOUT ROWID;
INSERT INTO new_streak_credits SELECT * FROM streak_credits;
DROP TABLE streak_credits;
ALTER TABLE new_streak_credits RENAME TO streak_credits;

-- A following server's daily stands for a shared one, and has the server's own number and results.
ALTER TABLE puzzles ADD COLUMN original_id INTEGER REFERENCES puzzles;
CREATE INDEX puzzles_by_original ON puzzles (original_id, series_id) WHERE original_id IS NOT NULL;

-- Who has asked for the daily DM. due_at is NULL once Discord has said that their DMs are closed.
CREATE TABLE daily_dms (
    user_id INTEGER PRIMARY KEY,
    series_id INTEGER NOT NULL REFERENCES series,
    channel_id INTEGER,
    due_at REAL,
    settled_number INTEGER NOT NULL,
    attempted_number INTEGER
);
CREATE INDEX daily_dms_due ON daily_dms (due_at);

-- The newest puzzle when the name was first seen, as for members.
ALTER TABLE players ADD COLUMN named_after INTEGER NOT NULL DEFAULT 0;

-- A player's sums on a shared series: for 'all', a month, a week and a date, by game and for 'both'.
CREATE TABLE world_scores (
    series_id INTEGER NOT NULL REFERENCES series ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    period TEXT NOT NULL,
    game TEXT NOT NULL,
    points INTEGER NOT NULL,
    tiebreak INTEGER NOT NULL,
    played INTEGER NOT NULL,
    at_par INTEGER NOT NULL,
    in_world INTEGER NOT NULL, -- as in players, so that the index holds only those to be named
    PRIMARY KEY (series_id, user_id, period, game)
) WITHOUT ROWID;
CREATE INDEX world_leaders
    ON world_scores (series_id, period, game, points DESC, tiebreak DESC, user_id)
    WHERE in_world = 1;

-- How many players have each score, so that a rank is found without going through them.
CREATE TABLE world_counts (
    series_id INTEGER NOT NULL REFERENCES series ON DELETE CASCADE,
    period TEXT NOT NULL,
    game TEXT NOT NULL,
    points INTEGER NOT NULL,
    tiebreak INTEGER NOT NULL,
    players INTEGER NOT NULL,
    at_par INTEGER NOT NULL,
    PRIMARY KEY (series_id, period, game, points, tiebreak)
) WITHOUT ROWID;
CREATE INDEX empty_world_counts ON world_counts (players) WHERE players = 0;

ALTER TABLE guilds ADD COLUMN language TEXT;

-- Outside servers. A person who reads and plays in English has no row.
CREATE TABLE player_languages (
    user_id INTEGER PRIMARY KEY,
    messages TEXT NOT NULL,
    daily TEXT NOT NULL,
    chosen INTEGER NOT NULL
);
