"""The queries, one module to a subject."""
