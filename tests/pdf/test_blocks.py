"""Paragraphs and cells follow from where the lines stand, not from their order in the file."""

import pytest

from sdgcount.text.words import BLOCK_END
from tests.support.layout import blocks, count, text_of
from tests.support.pdfs import filler, write
from tests.support.reading import PROSE


def justify(canvas, line, width, y=640):
    canvas.setFont("Helvetica", 11)
    space = (width - canvas.stringWidth(line)) / line.count(" ")
    canvas.drawString(72, y, line, wordSpace=space)


class TestBlocks:
    def test_columns_stored_row_by_row_keep_their_phrases(self):
        left = ["All of our sites have a plan for clean", "water, which the board reviews."]
        right = ["We also train the staff in human", "rights at the start of each year."]

        def draw(canvas):
            for row, (a, b) in enumerate(zip(left, right, strict=True)):
                write(canvas, a, 72, 640 - 14 * row)
                write(canvas, b, 270, 640 - 14 * row)

        assert text_of(draw) == "\n".join(left) + f"{BLOCK_END}\n" + "\n".join(right) + BLOCK_END

    def test_a_paragraph_runs_on_to_the_next_column_and_page(self):
        def draw(canvas):
            write(
                canvas, ["The board has met twice this year to", "agree on a plan for more clean"]
            )
            write(canvas, ["water in the towns that we serve, and", "on a policy for human"], x=320)

        assert BLOCK_END not in text_of(draw)

    @pytest.mark.parametrize("by_column", [False, True])
    def test_a_row_is_its_cells(self, by_column):
        rows = [["Waste", "12", "14"], ["Water", "3,400", "3,100"]]
        cells = [(c, r, cell) for r, row in enumerate(rows) for c, cell in enumerate(row)]

        def draw(canvas):
            for column, row, cell in sorted(cells) if by_column else cells:
                write(canvas, cell, 72 + 90 * column, 640 - 14 * row)

        expected = "\n".join(f"{BLOCK_END}\t".join(row) + BLOCK_END for row in rows)
        assert text_of(draw) == expected

    @pytest.mark.parametrize(
        ("font", "size"), [("Helvetica-Bold", 11), ("Helvetica", 15), ("Helvetica", 11)]
    )
    def test_a_heading_is_no_part_of_its_paragraph(self, font, size):
        def draw(canvas):
            write(canvas, "Waste", y=655, font=font, size=size)
            write(canvas, "Water from the mill is treated before it leaves the site.")

        assert count(text_of(draw), "waste water") == 0

    def test_a_name_that_wraps_is_one_phrase(self):
        def draw(canvas):
            write(canvas, "The board has set up and now funds our Human")
            write(canvas, "Rights Panel, which meets twice a year.", y=626, font="Times-Roman")
            write(canvas, ["Social", "Occupational", "Health and", "Safety", "Training"], y=400)

        text = text_of(draw)
        assert (count(text, "human rights"), count(text, "occupational health")) == (1, 1)

    @pytest.mark.parametrize("is_ruled", [False, True])
    def test_a_rule_parts_two_cells(self, is_ruled):
        def draw(canvas):
            write(canvas, ["Waste", "Water"])
            if is_ruled:
                canvas.grid([70, 200], [651, 636, 621])

        assert count(text_of(draw), "waste water") == (not is_ruled)

    @pytest.mark.parametrize(
        ("shapes", "expected"),
        [
            ("{rule} 1 g 50 550 200 150 re f 0 g", 1),
            ("q 0 0 595 300 re W n {rule} Q", 1),
            ("1 g 50 550 200 150 re f 0 g {rule}", 0),
            ("{rule} 1 g 300 550 200 150 re f 0 g", 0),
        ],
    )
    def test_a_rule_that_no_reader_sees_parts_nothing(self, shapes, expected):
        def draw(canvas):
            canvas.addLiteral(shapes.format(rule="0 636 m 500 636 l S"))
            write(canvas, ["Waste", "Water"])

        assert count(text_of(draw), "waste water") == expected

    def test_the_shapes_of_a_table_are_no_bullets_of_the_paragraph_beside_it(self):
        def draw(canvas):
            for row, line in enumerate(lines):
                justify(canvas, line, 330, 640 - 13 * row)
                canvas.rect(56, 637 - 13 * row, 2.2, 12.5, stroke=0, fill=1)

        lines = filler(3, 5)
        assert blocks(text_of(draw)) == [" ".join(lines)]

    def test_a_line_of_prose_goes_on_after_an_article(self):
        lines = [
            "We make it our practice to conduct a",
            "Biodiversity Impact Assessment at each of our sites before we build.",
        ]
        assert blocks(text_of(lambda canvas: write(canvas, lines))) == [" ".join(lines)]

    @pytest.mark.parametrize("angle", [30, 45, 90, 180, 270])
    def test_a_turned_label_keeps_its_phrase(self, angle):
        def draw(canvas):
            write(canvas, filler(1, 12))
            canvas.translate(300, 200)
            canvas.rotate(angle)
            write(canvas, ["Human", "rights policy"], 0, 0)

        assert count(text_of(draw), "human rights policy") == 1

    def test_the_wide_spaces_of_a_justified_line_end_no_block(self):
        def draw(canvas):
            first = "We have long spoken of"
            write(canvas, [first, "", "and its many causes."])
            write(canvas, "Climate", y=625)
            canvas.drawRightString(72 + canvas.stringWidth(first), 625, "Change")

        assert count(text_of(draw), "climate change") == 1

    @pytest.mark.parametrize("width", range(168, 230, 6))
    @pytest.mark.parametrize(
        "line", ["Emergency Response Team Drill", "Peace, Justice and a Strong"]
    )
    def test_a_justified_cell_is_one_block(self, line, width):
        def draw(canvas):
            justify(canvas, line, width)
            write(canvas, "Institutions", y=627)

        assert text_of(draw).rstrip(BLOCK_END) == f"{line}\nInstitutions"

    def test_evenly_spread_labels_are_no_justified_line(self):
        def draw(canvas):
            justify(canvas, "Waste Water Energy", 150)
            write(canvas, PROSE, y=600)

        assert count(text_of(draw), "waste water") == 0

    def test_two_spaces_in_a_paragraph_end_no_block(self):
        def draw(canvas):
            write(canvas, ["The plan of the board is known as Human   Rights First", PROSE[0]])

        assert count(text_of(draw), "human rights") == 1

    @pytest.mark.parametrize("gutter", [6, 9, 14])
    def test_a_line_across_close_columns_does_not_join_them(self, gutter):
        left = [
            "Our plan for dealing with climate",
            "change covers all our own waste",
            "and fleet.",
        ]
        right = ["in turn we also respect human", "water and other rights", "in all we do."]

        def draw(canvas):
            write(canvas, "This heading in small letters spans both of the columns", y=653)
            for row, (a, b) in enumerate(zip(left, right, strict=True)):
                justify(canvas, a, 162 if row < 2 else canvas.stringWidth(a), 640 - 13 * row)
                write(canvas, b, 234 + gutter, 640 - 13 * row)

        text = text_of(draw)
        assert (count(text, "climate change"), count(text, "waste water")) == (1, 0)

    @pytest.mark.parametrize("gap", [6, 9, 30])
    def test_the_cells_of_a_table_without_rules_stay_apart(self, gap):
        rows = [["Hazardous waste", "Water use"], ["Total waste", "Water reuse"]] * 2

        def draw(canvas):
            canvas.setFont("Helvetica", 11)
            for row, (a, b) in enumerate(rows):
                canvas.drawRightString(200, 640 - 14 * row, a)
                canvas.drawString(200 + gap, 640 - 14 * row, b)

        expected = "\n".join(f"{BLOCK_END}\t".join(row) + BLOCK_END for row in rows)
        assert text_of(draw).rstrip(BLOCK_END) == expected.rstrip(BLOCK_END)

    def test_a_number_that_wraps_begins_no_item(self):
        lines = ["We report all of the emissions that fall in Scope", "3. They fell by a tenth."]
        assert count(text_of(lambda canvas: write(canvas, lines)), "scope 3") == 1

    def test_a_cell_under_a_hanging_label_is_one_block(self):
        def draw(canvas):
            write(canvas, "MM16: Business Ethics and")
            write(canvas, ["Corporate", "Governance"], 112, 625)

        assert count(text_of(draw), "corporate governance") == 1

    @pytest.mark.parametrize("heading", ["Waste", "How we deal with all of our own waste"])
    def test_a_heading_may_differ_only_in_colour(self, heading):
        def draw(canvas):
            canvas.setFillColorRGB(0, 0.5, 0.3)
            write(canvas, heading, y=655)
            canvas.setFillGray(0)
            write(
                canvas,
                ["Water", "Use"] if heading == "Waste" else ["Water from the mill is", *PROSE],
            )

        assert blocks(text_of(draw))[0] == heading

    @pytest.mark.parametrize(
        ("size", "first"), [(11, "The board has set out its views in a Climate"), (24, "Climate")]
    )
    def test_a_link_or_a_title_may_change_colour(self, size, first):
        def draw(canvas):
            write(canvas, PROSE, y=400)
            write(canvas, first, size=size)
            canvas.setFillColorRGB(0, 0, 1)
            write(canvas, "Change Policy", y=640 - 1.3 * size, size=size)

        assert count(text_of(draw), "climate change") == 1

    def test_a_list_needs_no_bullets_in_a_column_of_prose(self):
        items = ["Waste", "Water", "Human Rights"]

        def draw(canvas):
            write(canvas, PROSE)
            write(canvas, items, y=570)

        assert blocks(text_of(draw))[-3:] == items

    def test_a_wrapped_cell_under_prose_is_no_list(self):
        def draw(canvas):
            write(canvas, PROSE)
            write(canvas, ["Human", "Rights"], y=570)
            write(canvas, "Reviewed", 200, 563)

        assert count(text_of(draw), "human rights") == 1

    def test_entries_that_begin_with_a_capital_are_a_list(self):
        items = ["Less waste", "Water reuse"]
        assert blocks(text_of(lambda canvas: write(canvas, items))) == items

    @pytest.mark.parametrize("shape", ["circle", "square"])
    def test_bullets_may_be_drawn(self, shape):
        def draw(canvas):
            write(canvas, ["Waste", "Water and Human", "Rights", "energy"])
            for y in (640 - 14.85 * row for row in (0, 1, 3)):
                if shape == "circle":
                    canvas.circle(62, y + 4, 1.6, fill=1)
                else:
                    canvas.rect(58, y, 7, 7, fill=1)

        assert blocks(text_of(draw)) == ["Waste", "Water and Human Rights", "energy"]

    def test_an_icon_beside_a_label_is_no_bullet(self):
        def draw(canvas):
            write(canvas, ["Human", "Rights", "Panel"])
            canvas.circle(60, 629, 5, fill=1)

        assert blocks(text_of(draw)) == ["Human Rights Panel"]

    @pytest.mark.parametrize("gutter", [0, 2, 10])
    def test_narrow_justified_cells_keep_their_words(self, gutter):
        cells = [
            ["Safe and", "Responsible", "Waste"],
            ["Water Use", "Management"],
            ["We respect", "the human", "entitlements"],
        ]

        def draw(canvas):
            for column, lines in enumerate(cells):
                for row, line in enumerate(lines):
                    left, y = 72 + (78 + gutter) * column, 640 - 14 * row
                    first, _, last = line.partition(" ")
                    write(canvas, first, left, y)
                    canvas.drawRightString(left + 78, y, last)

        assert blocks(text_of(draw)) == [" ".join(lines) for lines in cells]

    def test_a_number_on_a_line_of_its_own_may_end_a_label(self):
        def draw(canvas):
            write(canvas, ["Emissions in Scope", "2"])
            write(canvas, ["Total water", "770.56"], y=400)

        assert blocks(text_of(draw)) == ["Emissions in Scope 2", "Total water", "770.56"]

    def test_rows_without_rules_or_spacing_part_where_the_file_parts_them(self):
        def draw(canvas):
            write(canvas, ["Reducing Our", "Waste"])
            write(canvas, "Yearly", 250)
            write(canvas, ["Water Use", "Targets"], y=640 - 2 * 14.85)

        assert blocks(text_of(draw)) == ["Reducing Our Waste", "Yearly", "Water Use Targets"]

    def test_a_narrow_column_runs_on(self):
        def draw(canvas):
            write(canvas, ["We have", *["met again"] * 8, "on climate"])
            write(canvas, ["change and", "will do so", "each year."], 200)

        assert count(text_of(draw), "climate change") == 1
