"""What only a rendered page shows: icons, and text to be read by OCR."""
