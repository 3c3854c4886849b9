-- Who has been shown the answer to a daily that a moderator chose, until its day is over.
CREATE TABLE seen_answers (
    who TEXT NOT NULL, -- their id, or a digest of it once they have deleted their data
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    game TEXT NOT NULL,
    words TEXT NOT NULL, -- a lock's word, or a ladder's ends in sorted order
    puzzle_id INTEGER REFERENCES puzzles ON DELETE SET NULL, -- once it has opened
    expires_at REAL NOT NULL,
    PRIMARY KEY (who, guild_id, game, words)
) WITHOUT ROWID;
CREATE INDEX seen_answers_by_words ON seen_answers (guild_id, game, words);
CREATE INDEX seen_answers_by_puzzle ON seen_answers (puzzle_id);
INSERT INTO seen_answers (who, guild_id, game, words, puzzle_id, expires_at)
    SELECT '' || setter_id, guild_id, game, coalesce(word,
        CASE WHEN start < goal THEN start || ' ' || goal ELSE goal || ' ' || start END),
        max((SELECT id FROM puzzles WHERE state = 'opened' AND series_id = guild_id
            AND puzzles.date = queued.date AND puzzles.game = queued.game
            AND mode = 'daily' AND replaced = 0 AND owner_id = setter_id)),
        max(made_at) + 30 * 86400
    FROM queued WHERE setter_id IS NOT NULL GROUP BY 1, 2, 3, 4;

-- Its player knew the answer, so it counts only for their streak.
ALTER TABLE results ADD COLUMN seen_answer INTEGER NOT NULL DEFAULT 0;
ALTER TABLE voided_results ADD COLUMN seen_answer INTEGER NOT NULL DEFAULT 0;
UPDATE results SET seen_answer = 1 WHERE (puzzle_id, user_id) IN
    (SELECT id, owner_id FROM puzzles WHERE mode IN ('daily', 'challenge') AND owner_id > 0);
UPDATE voided_results SET seen_answer = 1 WHERE (puzzle_id, user_id) IN
    (SELECT id, owner_id FROM puzzles WHERE mode = 'daily' AND owner_id > 0);

ALTER TABLE puzzles ADD COLUMN unusual_par INTEGER NOT NULL DEFAULT 0;

-- Why a board is final. Only its player's own choice shows them the solution.
ALTER TABLE boards ADD COLUMN revealed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE boards ADD COLUMN voided INTEGER NOT NULL DEFAULT 0;
ALTER TABLE boards ADD COLUMN erased INTEGER NOT NULL DEFAULT 0;
UPDATE boards SET voided = 1 WHERE final = 1 AND NOT EXISTS (SELECT 1 FROM results
    WHERE results.puzzle_id = boards.puzzle_id AND results.user_id = boards.user_id);
UPDATE boards SET erased = 1 WHERE voided = 1
    AND NOT EXISTS (SELECT 1 FROM voided_results AS struck
        WHERE struck.puzzle_id = boards.puzzle_id AND struck.user_id = boards.user_id)
    AND NOT EXISTS (SELECT 1 FROM voided_credits AS struck JOIN puzzles USING (number, game)
        WHERE id = boards.puzzle_id AND guild_id = series_id AND struck.user_id = boards.user_id);
-- Until now a voided board showed the solution too, except on a shared daily.
UPDATE boards SET revealed = 1 WHERE final = 1 AND erased = 0
    AND EXISTS (SELECT 1 FROM puzzles WHERE id = puzzle_id AND original_id IS NULL);

-- Whether their shared results count in the server, and when to ask if they are still in it.
ALTER TABLE members ADD COLUMN plays INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN check_after REAL NOT NULL DEFAULT 0;
UPDATE members SET plays = 1 WHERE (guild_id, user_id) IN (
    SELECT series_id, user_id FROM results
    UNION SELECT series_id, user_id FROM totals
    UNION SELECT series_id, user_id FROM unfinished
    UNION SELECT series_id, user_id FROM boards JOIN puzzles ON id = puzzle_id WHERE final = 0
    UNION SELECT series_id, user_id FROM coop_moves JOIN puzzles ON id = puzzle_id
        WHERE user_id IS NOT NULL
    UNION SELECT series_id, owner_id FROM puzzles WHERE owner_id IS NOT NULL AND mode != 'daily');

-- Who has come to a following server's copy of a shared daily. Their board is the original's.
CREATE TABLE participants (
    puzzle_id INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    began_at REAL,
    card_channel_id INTEGER,
    card_message_id INTEGER,
    voided INTEGER NOT NULL,
    erased INTEGER NOT NULL,
    PRIMARY KEY (puzzle_id, user_id)
) WITHOUT ROWID;
INSERT INTO participants
    SELECT puzzle_id, user_id, began_at, card_channel_id, card_message_id, voided, erased
    FROM boards JOIN puzzles ON id = puzzle_id WHERE original_id IS NOT NULL;
DELETE FROM boards WHERE puzzle_id IN (SELECT puzzle_id FROM participants);

-- The shared daily whose board they last opened, if it isn't simply that of their app.
ALTER TABLE player_languages ADD COLUMN visited TEXT;
ALTER TABLE player_languages ADD COLUMN visited_in TEXT;
ALTER TABLE player_languages ADD COLUMN visit_ends_at REAL NOT NULL DEFAULT 0;

-- A team of NULL is still to be looked up, and 0 is none.
UPDATE tournament_scores SET role_id = 0 WHERE role_id IS NULL;

-- A row that isn't played now always stands for a void, which can be lifted.
DELETE FROM tournament_scores
    WHERE played = 0 AND puzzle_id IN (SELECT id FROM puzzles WHERE replaced = 1);

-- The ends that the preview accepted for this puzzle alone, and the list that lacked them.
ALTER TABLE queued ADD COLUMN added TEXT NOT NULL DEFAULT '';
ALTER TABLE queued ADD COLUMN list_name TEXT NOT NULL DEFAULT '';

-- Earlier previews accepted both ends, on the list then in use. Version 1 is stored with version 2.
UPDATE queued SET added = coalesce(start || ' ' || goal, ''), list_name = coalesce(
    (SELECT name FROM revisions WHERE revisions.guild_id = queued.guild_id
        AND (revisions.made_at <= queued.made_at OR number = 1) ORDER BY number DESC LIMIT 1),
    (SELECT CASE substr(language, 1, 2) WHEN 'de' THEN 'Deutsch (Doublets)'
        WHEN 'es' THEN 'Español (Doublets)' WHEN 'fr' THEN 'Français (Doublets)'
        WHEN 'pt' THEN 'Português (Doublets)' ELSE 'English' END
        FROM guilds WHERE guilds.id = queued.guild_id));

-- Players join the solvers' room by a button, so nobody waits to be let in.
DROP TABLE room_guests;
DELETE FROM deliveries WHERE kind = 'room';

-- The roles that the bot made for itself. It hands these out though channels are hidden from it.
ALTER TABLE guilds ADD COLUMN made_champion_role_id INTEGER;
ALTER TABLE guilds ADD COLUMN made_reminder_role_id INTEGER;

-- What people have asked the bot to forget or stop, so that a restore can do it again.
CREATE TABLE opt_outs (
    who TEXT NOT NULL, -- a digest of the person's id
    kind TEXT NOT NULL,
    guild_id INTEGER NOT NULL, -- 0 unless it is about one server
    hidden_id INTEGER, -- the id itself, for a hidden member whom a backup may not know
    token TEXT NOT NULL, -- tells one request from the next
    PRIMARY KEY (who, kind, guild_id)
) WITHOUT ROWID;

-- Every season now goes by one rule. Format 1 left hidden players out of the running, so whoever
-- stands above one of its titles is noted as passed over, and a recount won't give it to them.
INSERT INTO champions (guild_id, month, user_id, points, present)
    SELECT series_id, period, user_id, sum(points), 0 FROM totals JOIN guilds ON id = series_id
    WHERE period <= last_old_season GROUP BY series_id, period, user_id
    HAVING sum(points) > coalesce(
        (SELECT max(points) FROM old_titles WHERE guild_id = series_id AND month = period),
        (SELECT max(points) FROM champions WHERE guild_id = series_id AND month = period))
    ON CONFLICT DO NOTHING;
DROP TABLE old_titles;
ALTER TABLE guilds DROP COLUMN last_old_season;

-- Format 1 didn't count slips, and its results have always compared as having none.
UPDATE results SET slips = 0 WHERE slips IS NULL;
UPDATE voided_results SET slips = 0 WHERE slips IS NULL;

-- Nor did it note the words that a daily spent. A player's route at par stands in for them.
UPDATE puzzles SET spent = coalesce((SELECT min(route) FROM results
    WHERE puzzle_id = id AND moves = par AND mode = 'daily'), '') WHERE spent IS NULL;

-- A result is shared if its card's message is known.
ALTER TABLE boards DROP COLUMN shared;

-- Format 1 kept no options of an upload. The list's spelling, JSON with sorted keys, shows two of
-- them. Its last value is the language, which for English needs no naming.
UPDATE revisions SET options = (SELECT
    CASE WHEN spelling LIKE '%"fold_accents": true%' THEN '{"accents": "fold", ' ELSE '{' END
    || '"language": ' || replace(substr(spelling,
        length(rtrim(spelling, 'abcdefghijklmnopqrstuvwxyz0123456789_-"}')) + 1), '"en"', 'null')
    FROM word_lists WHERE id = list_id) WHERE options IS NULL AND list_id IS NOT NULL;
UPDATE uploads SET options = (SELECT
    CASE WHEN spelling LIKE '%"fold_accents": true%' THEN '{"accents": "fold", ' ELSE '{' END
    || '"language": ' || replace(substr(spelling,
        length(rtrim(spelling, 'abcdefghijklmnopqrstuvwxyz0123456789_-"}')) + 1), '"en"', 'null')
    FROM word_lists WHERE id = list_id) WHERE options IS NULL;

-- It stored messages as English. They become a template's name and values, as JSON.
-- A board's note only says why its last word was refused, and is dropped.
UPDATE boards SET note = NULL, unknown_word = NULL WHERE note NOT LIKE '{%';

UPDATE guilds SET fault = '{"": "fault.' || CASE
    WHEN fault LIKE 'The puzzle channel no longer exists%' THEN 'no_channel"'
    WHEN fault LIKE '%no fair puzzle%' THEN 'no_fair_puzzle"'
    WHEN fault LIKE 'AutoMod%' THEN 'automod"'
    WHEN fault LIKE 'I couldn''t reach Discord%' THEN 'unreachable"'
    WHEN fault LIKE '%while making the puzzles%' THEN 'bug_in_puzzles"'
    WHEN fault LIKE 'Discord answered with error %' THEN 'discord_error", "code": '
        || rtrim(replace(fault, 'Discord answered with error ', ''), '.')
    WHEN fault LIKE 'I need these permissions%' THEN 'lacking", "names": "'
        || rtrim(replace(fault, 'I need these permissions in the puzzle channel: ', ''), '.') || '"'
    ELSE 'bug"' END || '}'
    WHERE fault NOT LIKE '{%';

-- First "Added a, b and 1,000 more" becomes "Added a|b and 1000 more". Words have only letters.
UPDATE revisions SET summary = replace(replace(summary, ', ', '|'), ',', '')
    WHERE summary NOT LIKE '{%';
UPDATE revisions SET summary = '{"": "dictionary.' || CASE
    WHEN summary LIKE 'Added %' THEN 'added", "words": '
    WHEN summary LIKE 'Blocked %' THEN 'blocked", "words": '
    WHEN summary LIKE 'Uploaded %' THEN 'uploaded", "count": ' || rtrim(substr(summary, 10), ' words')
    WHEN summary LIKE 'Rolled back to version %' THEN 'rolled_back", "number": ' || substr(summary, 24)
    WHEN summary LIKE 'Switched %' THEN 'switched"'
    ELSE 'bundled"' END || CASE
    WHEN summary NOT LIKE 'Added %' AND summary NOT LIKE 'Blocked %' THEN ''
    WHEN summary LIKE '% and % more' THEN '{"": "dictionary.and_more", "items": ["'
        || replace(replace(replace(replace(replace(summary, 'Added ', ''), 'Blocked ', ''),
            ' and ', '"], "count": '), ' more', '}'), '|', '", "')
    ELSE '["' || replace(replace(replace(summary, 'Added ', ''), 'Blocked ', ''), '|', '", "') || '"]'
    END || '}'
    WHERE summary NOT LIKE '{%';

-- Each process has a fixed share of the rate limit. Only PostgreSQL had this table.
DROP TABLE IF EXISTS doublets_turns;

-- For finding open puzzles without going through years of dailies, or everybody's practice.
CREATE INDEX open_by_mode ON puzzles (series_id, mode, closes_at);
DROP INDEX puzzles_by_owner;
CREATE INDEX puzzles_by_owner ON puzzles (series_id, owner_id, closes_at)
    WHERE owner_id IS NOT NULL;

ALTER TABLE shelves RENAME TO packed_words;

-- A puzzle's options are words that only its game reads.
ALTER TABLE puzzles ADD COLUMN options TEXT NOT NULL DEFAULT '';
UPDATE puzzles SET options = 'no-wrap' WHERE wrap = 0;
ALTER TABLE puzzles DROP COLUMN wrap;

-- A feature's settings need defaults, so that a server can be stored without that feature.
ALTER TABLE guilds RENAME COLUMN races TO old_races;
ALTER TABLE guilds ADD COLUMN races INTEGER NOT NULL DEFAULT 1;
UPDATE guilds SET races = old_races;
ALTER TABLE guilds DROP COLUMN old_races;
ALTER TABLE guilds RENAME COLUMN coop TO old_coop;
ALTER TABLE guilds ADD COLUMN coop INTEGER NOT NULL DEFAULT 1;
UPDATE guilds SET coop = old_coop;
ALTER TABLE guilds DROP COLUMN old_coop;
ALTER TABLE guilds RENAME COLUMN challenges TO old_challenges;
ALTER TABLE guilds ADD COLUMN challenges INTEGER NOT NULL DEFAULT 1;
UPDATE guilds SET challenges = old_challenges;
ALTER TABLE guilds DROP COLUMN old_challenges;

-- The first day that a freeze can cover. Days that have closed stay missed, so no streak changes.
ALTER TABLE series ADD COLUMN freezes_from INTEGER NOT NULL DEFAULT 1;
UPDATE series SET freezes_from = 1 + coalesce((SELECT max(number) FROM days
    WHERE series_id = series.id AND posted = 1 AND (wrapped_up = 1 OR closes_at <= (
        SELECT max(CAST(value AS DOUBLE PRECISION)) FROM metadata WHERE name LIKE 'heartbeat%'))), 0);

-- The people who read their boards without tiles.
CREATE TABLE plain_text (user_id INTEGER PRIMARY KEY);

-- The live post: what the latest days' posts show, and whom every post names.
ALTER TABLE guilds ADD COLUMN live INTEGER NOT NULL DEFAULT 1;
CREATE TABLE live_posts (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    number INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    shown TEXT, -- a digest
    next_edit_at REAL NOT NULL,
    PRIMARY KEY (guild_id, number)
) WITHOUT ROWID;
CREATE TABLE live_names (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    number INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, number, user_id)
) WITHOUT ROWID;

-- How many have a ranked result on each daily. Bans apply when it is read.
CREATE TABLE turnouts (
    puzzle_id INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    players INTEGER NOT NULL,
    at_par INTEGER NOT NULL,
    PRIMARY KEY (puzzle_id)
) WITHOUT ROWID;
INSERT INTO turnouts
    SELECT id, count(*), sum(CASE WHEN moves = par THEN 1 ELSE 0 END)
    FROM puzzles JOIN results ON puzzle_id = id WHERE mode = 'daily' AND seen_answer = 0
    GROUP BY id;

-- Who has asked a server's daily post to ping them.
CREATE TABLE pings (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    asked_at REAL NOT NULL,
    checked_at REAL NOT NULL, -- when they were last known to be in the server
    role_id INTEGER, -- the reminder role that they were given
    mentioned_in INTEGER, -- the number of the last day whose post mentioned them
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
CREATE INDEX pings_by_user ON pings (user_id);
ALTER TABLE guilds ADD COLUMN reminder_role_offered_at REAL NOT NULL DEFAULT 0;
