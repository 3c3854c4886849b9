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
