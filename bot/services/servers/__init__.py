"""A server's settings and its members' data, from joining to purging."""
