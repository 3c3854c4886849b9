"""Races, co-op ladders and challenges."""
