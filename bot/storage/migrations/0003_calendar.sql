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
