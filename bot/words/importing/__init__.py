"""Reading a word list as people really save it."""
