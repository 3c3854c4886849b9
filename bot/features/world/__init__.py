"""The world table."""
