"""Charts and route maps."""
