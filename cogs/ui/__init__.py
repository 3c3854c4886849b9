"""Boards, posts and pictures."""
