-- Paid hints are drawn from their keys, so a note is only ever a problem.
UPDATE boards SET note = NULL WHERE note LIKE '💡%';
