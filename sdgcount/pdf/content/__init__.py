"""What a page draws: its objects, glyphs and fonts, and which of them show."""
