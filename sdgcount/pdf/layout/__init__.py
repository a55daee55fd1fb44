"""Glyphs to words, lines and blocks, by where they stand."""
