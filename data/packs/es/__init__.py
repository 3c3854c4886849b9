"""The Spanish dictionary."""
