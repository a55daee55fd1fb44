"""The results as one HTML file that works offline."""

from sdgcount.reporting.page.bundle import page_pieces

__all__ = ["page_pieces"]
