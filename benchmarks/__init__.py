"""Whole commands beside the scripts that a user could write in their place."""
