"""Discord's limits and refusals."""
