"""Pure functions on text: normalising, term lists and matching."""
