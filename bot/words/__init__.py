"""Word lists: reading, spelling and edits. Pure and synchronous."""
