"""What must happen on Discord, once."""
