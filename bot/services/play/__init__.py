"""Private boards: answers, hints, practice, and the puzzles that go on them."""
