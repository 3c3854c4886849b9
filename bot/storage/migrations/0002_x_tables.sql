-- Seasons up to this one were won before aces broke ties, and keep the rule they were won under.
ALTER TABLE guilds ADD COLUMN last_old_season TEXT;
UPDATE guilds SET last_old_season = closed_season;
