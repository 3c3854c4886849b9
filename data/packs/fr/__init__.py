"""The French dictionary."""
