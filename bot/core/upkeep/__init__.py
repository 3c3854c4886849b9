"""Opening the database, and keeping it small."""
