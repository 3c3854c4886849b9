"""Rules, search, generation and scoring. Pure and synchronous."""
