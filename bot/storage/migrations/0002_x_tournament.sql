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
