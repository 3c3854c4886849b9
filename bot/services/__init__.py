"""What the bot does, with no Discord types."""
