"""The results as one HTML file that works offline."""

from sdgcount.reporting.page.document import page

__all__ = ["page"]
