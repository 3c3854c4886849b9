"""Boards, results, leaderboards, streaks and stats."""
