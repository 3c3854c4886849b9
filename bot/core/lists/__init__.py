"""Word lists and edits, as stored."""
