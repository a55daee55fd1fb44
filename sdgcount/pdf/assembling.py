"""A page's blocks to its text, with the running lines set aside."""

import re

from sdgcount.pdf.layer import Layer
from sdgcount.pdf.layout.block_text import to_text
from sdgcount.pdf.layout.running import BOTTOM, Marginal
from sdgcount.pdf.records import GARBLED, Method, Page
from sdgcount.text.mending import mend
from sdgcount.text.prescribed import is_prescribed
from sdgcount.text.words import BLOCK_END

# What is left of a symbol that stands alone.
_EMPTY_BLOCK = re.compile(f" (?<=[\t\n] )[ \n]*(?:{BLOCK_END}[\t\n]?)?")
_GARBLED_CHARACTERS = 4  # fewer are stray symbols


def assemble(number: int, layer: Layer, running: list[Marginal]) -> Page:
    edges = {layer.lines[line.index]: line.edge for line in sorted(running, key=lambda x: x.index)}
    body = [[x for x in block if not x.garbled and x not in edges] for block in layer.blocks]
    text = _finish(to_text([block for block in body if block]))
    garbled = sum(len(line.text) for line in layer.lines if line.garbled and line not in edges)

    def margin(is_footer: bool) -> str:
        lines = (x for x, edge in edges.items() if not x.garbled and (edge == BOTTOM) == is_footer)
        return _finish("\n".join(line.text + BLOCK_END for line in lines))

    return Page(
        number,
        text,
        Method.TEXT if layer.lines else Method.BLANK,
        lacks=GARBLED if garbled >= _GARBLED_CHARACTERS else "",
        headers=margin(False),
        footers=margin(True),
        hidden_words=layer.hidden_words,
        prescribed=is_prescribed(text),
    )


def _finish(text: str) -> str:
    # PDFium gives a character beyond U+FFFF as two halves, with a place for each.
    text = text and mend(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
    return _EMPTY_BLOCK.sub("", "\n" + text)[1:].rstrip(" \t\n")
