"""Whether a file is whole, and what to tell the user if not."""
