"""Servers and their members."""
