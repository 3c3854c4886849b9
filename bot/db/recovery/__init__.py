"""Knowing a restored database for one, and what no restore may undo."""
