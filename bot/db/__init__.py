"""The databases: engines, batches, migrations and backups."""
