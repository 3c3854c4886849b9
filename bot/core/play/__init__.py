"""Private boards: answers, hints and share cards."""
