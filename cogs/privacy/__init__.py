"""Exporting, hiding and erasing a person's data."""
