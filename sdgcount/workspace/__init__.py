"""The output folder. The only code that knows its layout."""
