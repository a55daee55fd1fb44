"""The former place of `text_blocks`."""

from sdgcount.pdf.text_blocks import find_blocks

__all__ = ["find_blocks"]
