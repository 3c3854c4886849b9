"""The scheduler, the daily post and the recap."""
