"""Connecting a cog's methods to Discord."""
