"""Builds the built-in `sdg` list: `python -m fitting.fit FOLDER`."""
