"""Doublets: a Discord host for two daily word games, Ladder and Shift."""
