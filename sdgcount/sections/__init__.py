"""The outline of one PDF: where its sustainability section lies, and its printed page numbers."""
