"""The commands and their buttons, one cog to a topic."""
