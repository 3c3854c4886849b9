"""Cogs that work with nobody asking."""
