"""Telling which puzzle a chat message answers."""
