"""Private boards and share cards."""
