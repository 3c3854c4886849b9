"""Where slow work runs: threads, worker processes and a cache for what is slow to load."""
