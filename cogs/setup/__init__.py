"""Set-up, settings and status."""
