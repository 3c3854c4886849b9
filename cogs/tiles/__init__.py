"""Letter tiles: drawing them, keeping them uploaded, and choosing to go without."""
