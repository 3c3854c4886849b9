"""Tournaments: a table over a run of days, with teams."""
