"""A server's word lists, edits and appeals."""
