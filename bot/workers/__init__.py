"""Where slow work runs: threads, worker processes and loaded word lists."""
