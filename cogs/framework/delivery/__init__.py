"""Carrying out the outbox's deliveries."""
