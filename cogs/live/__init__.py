"""The daily post, kept up with the day's play."""
