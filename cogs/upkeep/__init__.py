"""Health, backups and housekeeping."""
