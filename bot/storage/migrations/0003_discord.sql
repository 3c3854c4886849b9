-- Players join the solvers' room by a button, so nobody waits to be let in.
DROP TABLE room_guests;
DELETE FROM deliveries WHERE kind = 'room';

-- The roles that the bot made for itself. It hands these out though channels are hidden from it.
ALTER TABLE guilds ADD COLUMN made_champion_role_id INTEGER;
ALTER TABLE guilds ADD COLUMN made_reminder_role_id INTEGER;
