"""The reminder role and the daily DM."""
