"""The Discord front end: one cog a topic."""
