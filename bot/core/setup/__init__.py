"""Joining a server, and changing its settings."""
