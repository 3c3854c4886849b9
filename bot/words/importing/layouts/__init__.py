"""The ways that a file sets out its words: lines, runs, tables and JSON."""
