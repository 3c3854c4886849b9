"""Puzzle days and their puzzles, as stored."""
