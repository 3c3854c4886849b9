"""A server's puzzle days: when they open and close, and their recaps."""
