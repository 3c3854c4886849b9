"""What services run on: the clock, the database, workers and the lexicon cache."""
