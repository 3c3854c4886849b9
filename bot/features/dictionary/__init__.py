"""Uploading and editing a server's word lists, and appeals."""
