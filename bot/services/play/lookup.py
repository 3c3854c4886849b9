"""Moved to bot.services.dictionary.lookup."""

from bot.services.dictionary.lookup import Pair, Ways, define, find_ways, read_pair, solve

__all__ = ["Pair", "Ways", "define", "find_ways", "read_pair", "solve"]
