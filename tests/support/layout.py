"""The text layer of a drawn page, as its phrases and blocks."""

from sdgcount.pdf.records import Depth
from sdgcount.text.words import BLOCK_END
from tests.support.pdfs import pdf_bytes
from tests.support.plain_matching import mentions
from tests.support.reading import read


def text_of(draw):
    return read(pdf_bytes(draw), depth=Depth.LAYER)[0].text


def count(text, phrase):
    return mentions(text, phrase).total()


def blocks(text):
    return [" ".join(block.split()) for block in text.split(BLOCK_END) if block.strip()]
