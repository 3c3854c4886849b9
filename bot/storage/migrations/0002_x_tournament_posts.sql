-- The posts that have been queued for a tournament, so that none is queued again.
CREATE TABLE tournament_posts (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    kind TEXT NOT NULL,
    PRIMARY KEY (tournament_id, kind)
) WITHOUT ROWID;
