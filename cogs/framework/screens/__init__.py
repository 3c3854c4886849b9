"""Messages, before they have a language."""
