"""Practice and the archive."""
