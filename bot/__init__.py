"""Doublets: a Discord host for two daily word games, Ladder and Shift."""

__version__ = "2.0.0"
