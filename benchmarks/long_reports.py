"""A long PDF from real pages: long_reports scanned|photographs PAGES PDF FILE:FIRST:LAST..."""

import io
import sys
from itertools import cycle, islice

import numpy as np
import pypdfium2 as pdfium
from PIL import Image

_SCAN_DPI = 150


def add_picture(book, page, picture: Image.Image, box: tuple[float, float, float, float]) -> None:
    picture.save(jpeg := io.BytesIO(), "JPEG", quality=70)
    placed = pdfium.PdfImage.new(book)
    placed.load_jpeg(jpeg, inline=True)
    left, bottom, width, height = box
    placed.set_matrix(pdfium.PdfMatrix().scale(width, height).translate(left, bottom))
    page.insert_obj(placed)
    page.gen_content()


def photograph(chance: np.random.Generator) -> Image.Image:
    """Colour and detail at every scale. No two are the same, so that nothing can be remembered."""
    total = np.zeros((600, 900, 3))
    for cells, weight in ((3, 0.5), (12, 0.25), (60, 0.15), (300, 0.1)):
        noise = Image.fromarray(chance.integers(0, 256, (cells, cells * 3 // 2, 3), np.uint8))
        total += weight * np.asarray(noise.resize((900, 600), Image.Resampling.BICUBIC))
    return Image.fromarray(total.astype(np.uint8))


def main(kind: str, pages: str, target: str, *sections: str) -> None:
    book, chance = pdfium.PdfDocument.new(), np.random.default_rng(1)
    parts = (section.rsplit(":", 2) for section in sections)
    sources = [(pdfium.PdfDocument(file), range(int(a) - 1, int(b))) for file, a, b in parts]
    if kind == "scanned":
        every = [(source, index) for source, indexes in sources for index in indexes]
        for source, index in islice(cycle(every[:: max(1, len(every) // int(pages))]), int(pages)):
            scan = source[index].render(_SCAN_DPI / 72, grayscale=True).to_pil()
            size = source[index].get_size()
            add_picture(book, book.new_page(*size), scan, (0, 0, *size))
    else:
        for source, indexes in cycle(sources):
            if not (wanted := list(indexes)[: int(pages) - len(book)]):
                break
            book.import_pages(source, wanted)
        for page in book:  # each grows by half, to take a photograph above its text
            left, bottom, right, top = page.get_cropbox()
            for set_box in (page.set_mediabox, page.set_cropbox):
                set_box(left, bottom, right, top + (top - bottom) / 2)
            add_picture(
                book, page, photograph(chance), (left, top, right - left, (top - bottom) / 2)
            )
    book.save(target)


if __name__ == "__main__":
    main(*sys.argv[1:])
