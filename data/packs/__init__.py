"""The bundled dictionaries of languages other than English, and their builder."""
