"""Leaderboards, stats, seasons, and what players are called in them."""
