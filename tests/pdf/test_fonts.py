"""Garbled text is judged by its font, and read by a map that OCR teaches."""

import os
import subprocess
import sys

import pytest
from pypdf.generic import NameObject, NumberObject
from reportlab.pdfbase.pdfmetrics import getFont

from sdgcount.pdf.pixels import ocr
from sdgcount.pdf.pixels.font_maps import FontMap
from sdgcount.pdf.records import Depth
from tests.support.pdfs import edited, filler, pdf_bytes, remapped, scan_of, write
from tests.support.reading import PROSE, prose, read, words


def in_vera(*pages):
    return pdf_bytes(*(lambda c, lines=lines: write(c, lines, font="Vera") for lines in pages))


def moved(by):
    return lambda char: chr(ord(char) + by) if char.isalpha() else char


def test_short_lines_with_signs_for_capitals_are_read():
    [page] = read(remapped(in_vera(["Social Venture", "Clean Water"]), moved(-32)))
    assert page.text.split() == ["Social", "Venture", "Clean", "Water"]


def to_alphabet(first):
    return lambda char: chr(first + ord(char.lower()) - ord("a")) if char.isalpha() else char


@pytest.mark.parametrize("word", ["Hunger", "Clean water", "CLIMATE", "Kelestarian"])
@pytest.mark.parametrize("by", [1, 3, 4, -2])
def test_a_font_with_one_word_is_judged_by_its_outlines(word, by):
    data = remapped(in_vera([word]), moved(by))
    assert [(page.text.split(), page.lacks) for page in read(data)] == [(word.split(), "")]


@pytest.mark.parametrize("lines", [PROSE, ["Clean water"]])
@pytest.mark.parametrize(
    "mapping",
    [
        *map(to_alphabet, [0x430, 0x3B1, 0x5D0, 0x627, 0xE01, 0x3042, 0xAC00]),
        lambda char: char.translate(str.maketrans("aeopc", "\u0430\u0435\u043e\u0440\u0441")),
    ],
)
def test_latin_glyphs_mapped_to_another_alphabet_are_read(mapping, lines):
    data = remapped(in_vera(lines), mapping)
    assert words(read(data)[0]) == words(read(in_vera(lines))[0])
    assert read(data, depth=Depth.LAYER)[0].lacks == "garbled font"


@pytest.mark.parametrize(
    "digits",
    ["3456789012", "0132456789", "ÀÁÂÃÄÅÆÇÈÉ", [chr(0xF730 + n) for n in range(10)]],
)
def test_a_map_that_spoils_only_digits_is_mended(digits):
    lines = [*PROSE, "Scope 1 emissions fell by 45% to 7,689 tonnes, ahead of 2030."]
    data = remapped(in_vera(lines), lambda char: digits[int(char)] if char.isdigit() else char)
    [page] = read(data)
    assert (page.text.split(), page.lacks) == (" ".join(lines).split(), "")


def test_a_font_that_holds_only_ligatures_is_sound():
    """Printer drivers keep them apart, in a font that has no f, i or l."""
    held = [0] * 0xDE + [0xFB01, 0xFB02]  # their codes in Mac Roman

    def draw(canvas):
        write(canvas, " ", font="Vera")
        fi, fl = (f"/F2+0 11 Tf <{code}> Tj /F1 11 Tf" for code in ("DE", "DF"))
        canvas.addLiteral(f"BT /F1 11 Tf 72 600 Td (Water bene) Tj {fi} (ts ) Tj {fl} (ow) Tj ET")

    def keep_ligatures(page):
        font = page["/Resources"]["/Font"]["/F2+0"]
        font["/FontDescriptor"]["/FontFile2"].set_data(getFont("Vera").face.makeSubset(held))
        font["/FontDescriptor"][NameObject("/Flags")] = NumberObject(32)
        font[NameObject("/Encoding")] = NameObject("/MacRomanEncoding")
        del font["/ToUnicode"], font["/Widths"]

    [page] = read(edited(pdf_bytes(draw), keep_ligatures))
    assert (page.text, page.method) == ("Water benefits flow", "text")


def test_ligatures_that_ghostscript_has_shifted_are_restored():
    shifted = {"#": "昀椀", "$": "昀昀", "%": "昀케", "&": "昀툀"}
    data = remapped(in_vera(["Sta$ bene#t from e%cient Ra&es"]), lambda c: shifted.get(c, c))
    [page] = read(data)
    assert (list(words(page)), page.method) == (
        "staff benefit from efficient raffles".split(),
        "text",
    )


def test_a_hyphen_with_the_code_of_a_soft_one_is_a_hyphen():
    line = "Non-compliance is reviewed semi-annually"
    data = remapped(in_vera([line]), lambda char: char.replace("-", "\u00ad"))
    assert read(data, depth=Depth.LAYER)[0].text.startswith(line)


def test_sound_glyphs_clear_a_language_with_odd_spelling():
    line = "Çağdaş işçi sağlığı üçüncü çeyrek güçlü büyüme öğüt"
    [page] = read(in_vera([line]), depth=Depth.LAYER)
    assert (page.text.split(), page.lacks) == (line.split(), "")


def test_a_garbled_word_with_a_loose_letter_is_read_whole():
    def draw(canvas):
        write(canvas, PROSE * 3, font="Vera")
        write(canvas, "We protect the cli", y=400, font="Vera")
        write(canvas, "mate", 73.3 + canvas.stringWidth("We protect the cli"), 400, "Vera")

    assert words(read(remapped(pdf_bytes(draw), moved(3)))[0])["climate"] == 4


def test_a_garbled_letter_with_the_code_of_a_space_may_be_doubled():
    lines = [*PROSE * 3, "The needs of employees exceed our plans"]
    data = remapped(in_vera(lines), lambda char: {"e": " ", " ": "#"}.get(char, moved(3)(char)))
    assert read(data)[0].text.split() == " ".join(lines).split()


def test_a_line_of_formulas_in_a_sound_font_stays():
    lines = [*PROSE, "f(x) = xyz + qxz^2 [jk] {w|v} => zq"]
    [page] = read(pdf_bytes(lines), depth=Depth.LAYER)
    assert (page.text.split(), page.lacks) == (" ".join(lines).split(), "")


@pytest.mark.parametrize("accent", "˜˚˛˙")
def test_a_ligature_mapped_to_an_accent_is_restored(accent):
    data = remapped(in_vera(["The certi#cation of the mill"]), lambda c: c.replace("#", accent))
    assert words(read(data, depth=Depth.LAYER)[0])["certification"] == 1


def test_a_few_lines_teach_the_rest_whatever_the_range(monkeypatch):
    pages = [filler(seed, 20) for seed in range(3)]
    data, calls, recognise = remapped(in_vera(*pages), moved(3)), [], ocr.recognise
    monkeypatch.setattr(ocr, "recognise", lambda *args: calls.append(1) or recognise(*args))
    together = read(data, [1, 2, 3])
    assert [page.text.split() for page in together] == [" ".join(p).split() for p in pages]
    assert len(calls) < 12
    assert read(data, [3]) == together[2:]


def test_a_script_that_the_model_lacks_leaves_the_page_unread(monkeypatch):
    monkeypatch.setattr(ocr, "recognise", lambda *_: ("2 a", 0.95))
    for data in (remapped(in_vera(PROSE), moved(3)), pdf_bytes(scan_of(prose))):
        [page] = read(data)
        assert (page.text, page.lacks) == ("", "illegible")


def test_a_run_with_ocr_writes_nothing_in_a_fresh_home(tmp_path):
    (home := tmp_path / "home").mkdir()
    (tmp_path / "scan.pdf").write_bytes(pdf_bytes(scan_of(prose)))
    (tmp_path / "pages.csv").write_text("company,file,start,end\nAcme,scan.pdf,1,1\n")
    own = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "ORT_", "CI"))}
    subprocess.run(
        [sys.executable, "-m", "sdgcount", "run", "--reports", ".", "--workers", "1"],
        cwd=tmp_path,
        env=own | {"HOME": str(home), "USERPROFILE": str(home)},
        check=True,
    )
    assert "Clean water" in next((tmp_path / "out" / "text").iterdir()).read_text("utf-8")
    assert not list(home.iterdir())


def test_only_words_with_unknown_glyphs_are_recognised_and_a_bullet_not_for_ever():
    font_map = FontMap()
    for _ in range(3):
        font_map.learn("xbufs", "water")
        font_map.learn("#", "")
    assert font_map.split("xbufs tbx xbufs bsf") == ("", "xbufs tbx xbufs", " bsf")
    assert font_map.split("xbs xbs xbufs tbx") == ("xbs xbs ", "xbufs tbx", "")
    assert (font_map.is_symbol("#"), font_map.is_symbol("t")) == (True, False)
