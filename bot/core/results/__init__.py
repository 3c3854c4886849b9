"""Results, leaderboards, streaks and stats."""
