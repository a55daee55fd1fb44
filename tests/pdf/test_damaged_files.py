"""Files that are not what they seem: each gives the right text, or fails with the cause."""

import io
import random
import re
import tarfile
import zipfile
import zlib

import numpy as np
import pypdf
import pypdfium2
import pytest
from PIL import Image
from pypdf.errors import DependencyError
from pypdf.generic import BooleanObject, DictionaryObject, NameObject
from reportlab import rl_config
from reportlab.lib.utils import ImageReader

from sdgcount.errors import UnreadableFileError
from sdgcount.locating.finder import examine_file
from sdgcount.pdf import pypdf_engine
from sdgcount.pdf.damage.flaws import find_flaws
from sdgcount.pdf.opening import open_document, open_page
from tests.support.pdfs import filler, pdf_bytes, picture_of, write

PAGES = (1, 2, 3, 4)


def by_pdfium(data, numbers=PAGES):
    texts = []
    with open_document(data, by_page=True) as document:
        for number in numbers:
            with open_page(document, number) as page:
                texts.append(page.get_textpage().get_text_range())
    return texts


def by_pypdf(data, numbers=PAGES):
    reader = pypdf_engine.open_reader(data)
    return [pypdf_engine.read_page(reader, number).text for number in numbers]


@pytest.fixture(params=[by_pdfium, by_pypdf])
def read(request):
    return request.param


def page(number):
    def draw(canvas):
        write(canvas, [f"page {number} is on water", *filler(number, 20)])
        if number == 2:
            write(canvas, "climate in a font of its own", y=200, font="Vera")
        if number == 3:
            canvas.beginForm("panel")
            write(canvas, ["health in a form", *filler(9)], y=200)
            canvas.endForm()
            canvas.doForm("panel")

    return draw


def binary_pdf(*pages, **options):
    """As real writers store streams, and not in ReportLab's ASCII."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rl_config, "useA85", 0)
        return pdf_bytes(*pages, **options)


def rewritten(data, change):
    writer, stream = pypdf.PdfWriter(clone_from=io.BytesIO(data)), io.BytesIO()
    change(writer)
    writer.write(stream)
    return stream.getvalue()


REPORT = binary_pdf(*map(page, PAGES))
STORED = {
    "compressed": REPORT,
    "ascii": pdf_bytes(*map(page, PAGES)),
    "plain": pdf_bytes(*map(page, PAGES), pageCompression=0),
    "encrypted": rewritten(REPORT, lambda writer: writer.encrypt("", "x", algorithm="AES-128")),
}


def zeroed(data, at, size):
    return data[:at] + bytes(len(data[at : at + size])) + data[at + size :]


def dropped(data, at, size):
    return data[:at] + data[at + size :]


def overwritten(data, at, size):
    return data[:at] + random.Random(at).randbytes(len(data[at : at + size])) + data[at + size :]


def cut_off(data, at, _size):
    return data[:at]


def middle_of(data, stream):
    """The position of the middle of a pypdf stream in its file."""
    start = stream.indirect_reference.pdf.xref[0][stream.indirect_reference.idnum]
    return (data.index(b"stream", start) + data.index(b"endstream", start)) // 2


@pytest.mark.parametrize(
    ("stored", "spoil"),
    [(stored, zeroed) for stored in STORED]
    + [("compressed", spoil) for spoil in (dropped, overwritten, cut_off)],
)
def test_damage_anywhere_gives_the_right_text_or_the_cause(read, stored, spoil):
    data, chance = STORED[stored], random.Random(1)
    right, refused = read(data), 0
    for _ in range(30):
        size = chance.choice([100, 512, 4096])
        spoilt = spoil(data, chance.randrange(20, len(data) - size), size)
        try:
            assert read(spoilt) == right
        except UnreadableFileError as error:
            assert re.fullmatch("is damaged.*: download it again", str(error))
            refused += 1
    assert refused


@pytest.mark.parametrize("spoil", [zeroed, dropped, overwritten])
@pytest.mark.parametrize(
    ("number", "path"),
    [
        (1, ["/Contents"]),
        (3, ["/Resources", "/XObject", "/FormXob.panel"]),
    ],
)
def test_a_lost_part_fails_only_the_page_that_needs_it(read, spoil, number, path):
    part = pypdf.PdfReader(io.BytesIO(REPORT)).pages[number - 1]
    for key in path:
        part = part[key]
    spoilt = spoil(REPORT, middle_of(REPORT, part), 40)
    with pytest.raises(UnreadableFileError, match=f"is damaged at page {number}: download"):
        read(spoilt)
    assert read(spoilt, [4]) == read(REPORT, [4])
    with pytest.raises(UnreadableFileError, match=f"page {number}"):
        examine_file(spoilt)
    with pytest.raises(UnreadableFileError, match=f"page {number}"):
        pypdf_engine.cut_out(spoilt, PAGES, None)


@pytest.mark.parametrize("spoil", [zeroed, overwritten])
@pytest.mark.parametrize("path", [["/ToUnicode"], ["/FontDescriptor", "/FontFile2"]])
def test_a_hole_in_a_font_fails_its_page(read, spoil, path):
    fonts = pypdf.PdfReader(io.BytesIO(REPORT)).pages[1]["/Resources"]["/Font"]
    (part,) = (fonts[name] for name in fonts if "/ToUnicode" in fonts[name])
    for key in path:
        part = part[key]
    with pytest.raises(UnreadableFileError, match="is damaged at page 2"):
        read(spoil(REPORT, middle_of(REPORT, part), 64), [2])


def test_a_lost_page_does_not_renumber_the_rest(read):
    reader = pypdf.PdfReader(io.BytesIO(REPORT))
    start = reader.xref[0][reader.pages[0].indirect_reference.idnum]
    with pytest.raises(UnreadableFileError, match="is damaged"):
        read(zeroed(REPORT, start, 100), [2])


def test_a_cut_off_update_is_not_read_as_the_earlier_version(read):
    writer, stream = pypdf.PdfWriter(io.BytesIO(REPORT), incremental=True), io.BytesIO()
    writer.insert_page(pypdf.PdfReader(io.BytesIO(pdf_bytes("a new first page"))).pages[0])
    writer.write(stream)
    assert "a new first page" in read(stream.getvalue())[0]
    with pytest.raises(UnreadableFileError, match="is damaged"):
        read(stream.getvalue()[: (len(REPORT) + stream.tell()) // 2])


def test_a_file_that_changes_is_checked_again(tmp_path):
    (path := tmp_path / "report.pdf").write_bytes(REPORT[:-1])
    assert "water" in by_pdfium(path)[0]
    contents = pypdf.PdfReader(io.BytesIO(REPORT)).pages[0]["/Contents"]
    path.write_bytes(zeroed(REPORT, middle_of(REPORT, contents), 40))
    with pytest.raises(UnreadableFileError, match="page 1"):
        by_pdfium(path)


def scan(image, **options):
    image.save(jpeg := io.BytesIO(), "JPEG", **options)
    return binary_pdf(lambda canvas: canvas.drawImage(ImageReader(jpeg), 0, 0, 595, 842))


def test_a_hole_in_a_scan_fails_its_page(read):
    data = scan(picture_of(page(1), dpi=72))
    with pytest.raises(UnreadableFileError, match="is damaged at page 1"):
        read(zeroed(data, len(data) // 2, 512), [1])


def blank_picture(canvas):
    black = Image.fromarray(np.zeros((1500, 1500), np.uint8))
    canvas.drawImage(ImageReader(black), 0, 0, 100, 100)


@pytest.mark.parametrize(
    "make",
    [
        lambda: scan(picture_of("a nearly blank page", dpi=72), optimize=True),
        lambda: scan(picture_of("a nearly blank page", dpi=72), progressive=True),
        lambda: scan(picture_of("a padded header", dpi=72), icc_profile=bytes(5000)),
        lambda: binary_pdf(blank_picture),
        lambda: STORED["plain"],
        lambda: REPORT + bytes(900),
    ],
)
def test_zeros_of_a_files_own_are_no_hole(make):
    assert bytes(32) in (data := make())
    assert find_flaws(data, encrypted=False) is None


def without_checksum(data):
    contents = pypdf.PdfReader(io.BytesIO(data)).pages[0]["/Contents"]
    checksum = zlib.adler32(contents.get_data()).to_bytes(4)
    assert checksum + b"endstream" in data
    return data.replace(checksum + b"endstream", b"\n\n\n\nendstream")


@pytest.mark.parametrize(
    "careless",
    [
        without_checksum,
        lambda data: re.sub(rb"startxref\n\d+", b"startxref\n7", data),
        lambda data: re.sub(rb"/Length \d\d\d\n", b"/Length 100\n", data),
        lambda data: b"HTTP/1.1 200 OK\r\n\r\n" + data,
        lambda data: data + b"<html>a server's footer</html>",
        lambda data: data.removesuffix(b"%%EOF\n"),
    ],
)
def test_a_careless_writer_or_server_loses_nothing(careless):
    assert (data := careless(REPORT)) != REPORT
    assert by_pdfium(data) == by_pdfium(REPORT)


def attach(writer):
    writer.add_attachment("appendix.pdf", REPORT)


def portfolio(writer):
    attach(writer)
    writer.root_object[NameObject("/Collection")] = DictionaryObject()


def xfa_form(writer):
    form = DictionaryObject({NameObject("/XFA"): pypdf.generic.ArrayObject()})
    writer.root_object[NameObject("/AcroForm")] = form
    writer.root_object[NameObject("/NeedsRendering")] = BooleanObject(True)


def zipped(*names):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, REPORT if name.endswith(".pdf") else "<xml/>")
    return stream.getvalue()


def tarred():
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w") as archive:
        member = tarfile.TarInfo("a.pdf")
        member.size = len(REPORT)
        archive.addfile(member, io.BytesIO(REPORT))
    return stream.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: rewritten(pdf_bytes("Open this in Acrobat"), portfolio), "portfolio.*: save"),
        (lambda: rewritten(pdf_bytes("Please wait"), xfa_form), "XFA form.*: print"),
        (lambda: zipped("a.pdf", "b.pdf"), "archive.*: unpack"),
        (tarred, "archive.*: unpack"),
        (lambda: zipped("[Content_Types].xml", "a.pdf"), "not a PDF: save it as PDF"),
        (lambda: pdf_bytes("one") + REPORT, "several PDFs.*: give each"),
    ],
)
def test_a_wrapper_is_not_read_as_the_report(read, make, message):
    with pytest.raises(UnreadableFileError, match=message):
        read(make(), [1])
    with pytest.raises(UnreadableFileError, match=message):
        examine_file(make())


def test_a_report_with_an_attachment_is_read(read):
    assert read(rewritten(pdf_bytes("our own water"), attach), [1]) == ["our own water"]


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


@pytest.mark.parametrize("error", [KeyError("/Font"), RecursionError(), zlib.error()])
def test_whatever_pypdf_raises_over_a_file_is_the_files_fault(monkeypatch, error):
    monkeypatch.setattr(pypdf.PageObject, "extract_text", raising(error))
    with pytest.raises(UnreadableFileError, match="is damaged at page 1"):
        by_pypdf(REPORT)


def test_a_page_that_pdfium_gives_up_on_is_the_files_fault(monkeypatch):
    monkeypatch.setattr(pypdfium2.PdfPage, "get_textpage", raising(pypdfium2.PdfiumError("no")))
    with pytest.raises(UnreadableFileError, match="is damaged at page 1"):
        by_pdfium(REPORT)


@pytest.mark.parametrize(
    ("read", "owner", "name", "error"),
    [
        (by_pypdf, pypdf.PageObject, "extract_text", ImportError),
        (by_pypdf, pypdf.PageObject, "extract_text", DependencyError),
        (by_pypdf, pypdf_engine, "mend", KeyError),
        (by_pdfium, pypdfium2.PdfPage, "get_textpage", KeyError),
    ],
)
def test_our_own_fault_is_not_blamed_on_the_file(monkeypatch, read, owner, name, error):
    monkeypatch.setattr(owner, name, raising(error()))
    with pytest.raises(error):
        read(REPORT)
