"""Playing a puzzle: answers, hints and share cards."""
