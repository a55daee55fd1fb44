"""Running headers go, and what merely recurs stays."""

import pytest

from tests.support.pdfs import (
    filler,
    pdf_bytes,
    scan_of,
    write,
)
from tests.support.reading import header, read, report, terms, words


def footer(canvas, number):
    write(
        canvas, f"Climate edition 2024     {number + 7}", x=72 if number % 2 else 400, y=28, size=8
    )


def alternate(canvas, number):
    write(canvas, "Health first" if number % 2 else "Water for life", y=805, size=8)


def side_tab(canvas, number):
    canvas.saveState()
    canvas.rotate(90)
    write(canvas, "Overview   Growth   Climate   Accounts", x=300, y=-580, size=8)
    canvas.restoreState()


def navigation(canvas, number):
    tabs = list(enumerate(["Overview", "Growth", "Climate", "Accounts"]))
    for place, tab in tabs[number % 4 :] + tabs[: number % 4]:  # the current tab is drawn last
        write(canvas, tab, x=72 + 110 * place, y=810, size=9)


class TestRunningLines:
    @pytest.mark.parametrize("extra", [header, footer, alternate, side_tab, navigation])
    def test_they_are_dropped_and_recorded(self, extra):
        for page in read(pdf_bytes(*report(extra)), range(1, 9)):
            assert page.text.split("\n") == filler(page.number, 20)
            assert page.headers or page.footers

    def test_a_page_reads_the_same_whatever_the_range(self):
        data = pdf_bytes(*report(header, footer, side_tab))
        assert [read(data, [n])[0] for n in range(1, 9)] == read(data, range(1, 9))

    def test_a_table_row_that_recurs_stays(self):
        def table(canvas, number):
            write(canvas, ["Water use by site", *filler(-number, 6)], y=790)

        pages = read(pdf_bytes(*report(table, body_top=686)), range(1, 9))
        assert [words(page)["water"] for page in pages] == [1] * 8

    @pytest.mark.parametrize(
        ("y", "on_pages"), [(722, range(1, 9)), (770, (2, 3)), (400, range(1, 9))]
    )
    def test_a_heading_that_recurs_stays(self, y, on_pages):
        def heading(canvas, number):
            write(canvas, "Climate action" * (number in on_pages), y=y, size=14)

        pages = read(pdf_bytes(*report(heading)), range(1, 9))
        assert sum(words(page)["climate"] for page in pages) == len(on_pages)

    def test_a_line_that_shares_only_common_words_stays(self):
        def top(canvas, number):
            own = "use cost worth source price future care reuse".split()[number - 1]
            write(canvas, f"On the {own} of the {'water' if number == 4 else own + 's'}", y=805)

        assert sum(words(page)["water"] for page in read(pdf_bytes(*report(top)), [4])) == 1

    def test_numbered_headings_and_row_labels_stay(self):
        def numbered(canvas, number):
            write(canvas, f"Water project {number}", y=750, size=14)

        def labels(canvas, number):
            for row, label in enumerate(["Climate", "Health"]):
                write(canvas, label, x=15, y=700 - 1.35 * 11 * row, size=11)

        for page in read(pdf_bytes(*report(numbered, labels)), range(1, 9)):
            assert terms(page) == {"water": 1, "climate": 1, "health": 1, "sanitation": 0}

    def test_a_header_whose_chapter_changes_is_dropped_also_in_a_short_file(self):
        def changing(canvas, number):
            write(canvas, f"Clean Water Berhad | {'i' * number}", y=805, size=8)

        data = pdf_bytes("A cover", *report(changing, pages=2))
        assert [words(page)["water"] for page in read(data, [2, 3])] == [0, 0]

    def test_pages_that_say_only_one_thing_keep_it(self):
        pages = read(
            pdf_bytes(*[lambda canvas: write(canvas, "clean water", y=800)] * 5), range(1, 6)
        )
        assert [page.text for page in pages] == ["clean water"] * 5

    def test_a_scan_loses_its_header_too(self):
        def short(number):
            return lambda canvas: (header(canvas, number), write(canvas, filler(number, 2)))

        [page] = read(pdf_bytes(*(scan_of(short(number)) for number in range(4))), [2])
        assert "Water" in page.headers
        assert words(page)["water"] == 0
