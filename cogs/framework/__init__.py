"""What every cog stands on: replies, routing, chat and permissions."""
