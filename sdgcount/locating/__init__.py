"""Finding a report's sustainability section, and whose report it is."""
