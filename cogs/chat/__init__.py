"""Commands and answers typed as plain messages."""
