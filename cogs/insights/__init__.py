"""Charts and spreadsheets for moderators."""
