"""Users' files and ours: addresses, encodings, tables, and writing safely."""
