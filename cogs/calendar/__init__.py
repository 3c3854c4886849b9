"""Dailies that moderators choose ahead of their day."""
