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
