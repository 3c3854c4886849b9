"""The solvers' room."""
