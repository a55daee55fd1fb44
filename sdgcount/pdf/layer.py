"""A page's text layer, as the lines and blocks that a reader sees."""

import re
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from sdgcount.pdf.content import fonts, native
from sdgcount.pdf.content.fonts import FontJudge, FontName
from sdgcount.pdf.content.glyphs import Glyphs, TextPage, open_text
from sdgcount.pdf.content.objects import PageObjects
from sdgcount.pdf.content.visibility import Visibility
from sdgcount.pdf.layout import running
from sdgcount.pdf.layout.drawing import Drawing
from sdgcount.pdf.layout.joining import find_lines
from sdgcount.pdf.layout.lines import Line
from sdgcount.pdf.layout.text_blocks import Block, find_blocks
from sdgcount.pdf.records import Box

_WORD = re.compile(r"[^\W\d_]{2,}")
_TITLE = 1.25  # times the usual size
_BODY_PICTURE = 0.1  # share of a page from which pictures are its body


@dataclass(frozen=True)
class Layer:
    box: Box
    lines: list[Line]
    blocks: list[Block]
    garbled_fonts: dict[int, FontName]
    """By the `font` of the lines."""
    hidden_words: int
    is_recognised_scan: bool
    picture_share: float
    outline_segments: int

    @cached_property
    def margins(self) -> running.Margins:
        return running.find_margins(self.lines, self.box, self.picture_share > _BODY_PICTURE)


def read_layer(contents: PageObjects, blanked: list[Box], judge: FontJudge) -> Layer:
    """Leaves out what lies in the `blanked` boxes."""
    visibility, drawing = Visibility(contents, judge.thorough), Drawing(contents)
    with open_text(contents) as text_page:
        glyphs = _glyphs(text_page, contents, visibility.needs_objects)
        garbled, has_unmapped = judge.find_garbled(text_page, glyphs)
        marked = None
        if garbled or has_unmapped:
            glyphs = text_page.glyphs(by_object=True, garbled=garbled)
            marked = fonts.mark_garbled(text_page, glyphs, garbled) if len(glyphs) else None
        hidden = visibility.hidden(text_page, glyphs, blanked)
        hidden_words = 0
        if hidden.any():
            hidden_words = len(_WORD.findall(glyphs.only(hidden).text))
            glyphs, marked = glyphs.only(~hidden), None if marked is None else marked[~hidden]
        lines = find_lines(glyphs, drawing.is_ruled, marked)
        _add_colours(lines, glyphs, text_page, contents)
    return Layer(
        contents.box,
        lines,
        find_blocks(lines, drawing),
        {font: fonts.name_of(font) for font in garbled},
        hidden_words,
        visibility.is_recognised_scan,
        contents.picture_share,
        contents.outline_segments,
    )


def _add_colours(
    lines: list[Line], glyphs: Glyphs, text_page: TextPage, contents: PageObjects
) -> None:
    """Of each line whose ends agree, but for large titles, which may have a colour to a line."""
    largest = _TITLE * median([line.size for line in lines] or [0])
    lines = [line for line in lines if line.size < largest]
    colours = dict(zip(contents.texts, contents.text_colours.view("S16")[:, 0], strict=True))
    ends = [end for line in lines for end in (line.order, line.order + len(line.starts) - 1)]
    handles = native.char_objects(text_page.handle, glyphs.index.take(ends, mode="clip").tolist())
    for line, (first, last) in zip(lines, handles.reshape(-1, 2).tolist(), strict=True):
        if (colour := colours.get(first, b"")) == colours.get(last):
            line.colour = colour


def _glyphs(text_page: TextPage, contents: PageObjects, by_object: bool) -> Glyphs:
    glyphs = text_page.glyphs(by_object=by_object)
    # A font as high as its neighbour's starts no style of its own.
    if not by_object and set(map(native.font_of, contents.texts)).difference(glyphs.styles.font):
        return text_page.glyphs(by_object=True)
    return glyphs
