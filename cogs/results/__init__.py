"""Leaderboards and stats."""
