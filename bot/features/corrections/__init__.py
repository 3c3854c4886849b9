"""Voids, bans, audits and replacing a puzzle."""
