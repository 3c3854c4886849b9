"""The bundled dictionary, its licences and the script that builds it."""
