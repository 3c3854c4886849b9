"""Answering a slash command, a button, chat or a DM."""
