"""Small real PDFs, and the faults that real reports have."""

import io
import random
from pathlib import Path

import pypdf
import pypdfium2
import reportlab
from pypdf.generic import NameObject, StreamObject
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = A4
VERA = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"
pdfmetrics.registerFont(TTFont("Vera", VERA))

_NEUTRAL = "the board met twice during the year and reviewed our plans for each of the sites"


def filler(seed, count=6):
    """Lines that hold no term, and differ from page to page."""
    chance = random.Random(seed)
    return [" ".join(chance.sample(_NEUTRAL.split(), 11)) for _ in range(count)]


def write(canvas, lines, x=72, y=640, font="Helvetica", size=11):
    canvas.setFont(font, size)
    for i, line in enumerate(lines.split("\n") if isinstance(lines, str) else lines):
        canvas.drawString(x, y - 1.35 * size * i, line)


def pdf_bytes(*pages, **options):
    """Each page is its text, or a function that draws on a canvas."""
    stream = io.BytesIO()
    canvas = Canvas(stream, pagesize=A4, invariant=True, **options)
    for page in pages:
        if callable(page):
            page(canvas)
        else:
            write(canvas, page)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def picture_of(page, dpi=150, angle=0):
    image = pypdfium2.PdfDocument(pdf_bytes(page))[0].render(dpi / 72).to_pil()
    return image.rotate(angle, expand=angle % 90 == 0, fillcolor="white", resample=2)


def scan_of(page, **options):
    """A page that is nothing but a picture of `page`."""

    def draw(canvas):
        image = picture_of(page, **options)
        size = (HEIGHT, WIDTH) if image.width > image.height else A4
        canvas.setPageSize(size)
        canvas.drawImage(ImageReader(image), 0, 0, *size)

    return draw


def edited(data, edit):
    """The PDF after `edit` has changed each of its pypdf pages."""
    writer, stream = pypdf.PdfWriter(clone_from=io.BytesIO(data)), io.BytesIO()
    for page in writer.pages:
        edit(page)
    writer.write(stream)
    return stream.getvalue()


def remapped(data, mapping):
    """The PDF with Vera still drawn rightly, but each character `c` extracted as `mapping(c)`."""
    pairs = [
        f"<{code:02X}> <{mapping(chr(code)).encode('utf-16-be', 'surrogatepass').hex()}>"
        for code in range(32, 127)
    ]
    cmap = StreamObject()
    cmap.set_data(
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap "
        "1 begincodespacerange <00> <FF> endcodespacerange "
        f"{len(pairs)} beginbfchar\n{chr(10).join(pairs)}\nendbfchar endcmap end end".encode()
    )

    def edit(page):
        for font in page["/Resources"]["/Font"].values():
            if "Vera" in font.get_object()["/BaseFont"]:
                font.get_object()[NameObject("/ToUnicode")] = page.pdf._add_object(cmap)

    return edited(data, edit)


def endless(canvas):
    """A long form that draws nothing, placed over and over: it takes an hour and little memory."""
    canvas.beginForm("idle")
    canvas.addLiteral("q Q " * 500_000)
    canvas.endForm()
    canvas.doForm("idle")
    canvas.addLiteral("/FormXob.idle Do " * 50_000)
