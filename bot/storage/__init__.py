"""All SQL. Functions take a connection and run inside `Database.read` or `Database.write`."""
