"""The Portuguese dictionary."""
