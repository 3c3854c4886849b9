"""The database for several processes. Imported only when used, as psycopg is an extra."""
