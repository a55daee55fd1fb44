"""One page as a reader sees it: its text, its subject, and the section that it belongs to."""

from functools import cached_property

from sdgcount.languages import words
from sdgcount.pdf.structure import Layout, ShownLine
from sdgcount.sections.headings import LARGE, Heading, is_label, read_headings
from sdgcount.sections.places import HEAD_BAND, in_foot, in_margin, in_one_column, is_wide
from sdgcount.sections.titles import CONTINUED, TitleKind, key, subject_words

COVER_CHARS = 900
"""A page with more text than this is no cover."""
TEXT_BEFORE_HEADING = 250
"""Characters. With more before its heading, a section shares the page with the previous one."""
FEWEST_SUBJECT_WORDS = 3
SUBJECT_WORDS_PER_CHAR = 0.003
"""About one word in fifty. A page with more is on a subject of sustainability."""
SOME_PROSE = 3
"""Of the commonest words, in a language whose words for the subjects are known."""

_COMMONEST = [f" {word} " for word in words("pages", "commonest")]


class ShownPage:
    """Everything is worked out on first use."""

    def __init__(self, number: int, layout: Layout) -> None:
        self.number = number
        self.layout = layout
        self.lines = layout.lines
        self.is_wide = is_wide(layout)

    @cached_property
    def text(self) -> str:
        return " ".join(word for line in self.lines for word in line.text.split())

    @cached_property
    def margin(self) -> list[ShownLine]:
        """Without the sentences and footnotes that reach into it."""
        return [line for line in self.lines if in_margin(line, self.layout) and is_label(line.text)]

    @cached_property
    def body_chars(self) -> int:
        return sum(len(line.text) for line in self.lines if not in_margin(line, self.layout))

    @cached_property
    def headings(self) -> list[Heading]:
        return read_headings(self.layout)

    def first(self, *kinds: TitleKind) -> Heading | None:
        """The largest heading of these kinds, or of any."""
        return next((h for h in self.headings if h.kind in kinds or not kinds), None)

    @cached_property
    def section_title(self) -> Heading | None:
        """The sustainability section's title, unless another section's outweighs it."""
        title = self.first(TitleKind.FORMAL) or self.first(TitleKind.INFORMAL)
        other = self.first(TitleKind.OTHER)
        if title is None or other is None:
            return title
        if title.kind == TitleKind.INFORMAL and other.at_edge and not title.at_edge:
            return None  # a paragraph of the chapter that the running title names
        return title if title.line.size > other.line.size or self._apart(title, other) else None

    @property
    def other_title(self) -> Heading | None:
        """Another section's title, unless the sustainability section's outweighs it."""
        title, other = self.section_title, self.first(TitleKind.OTHER)
        if title is None or other is None:
            return other
        return other if self._apart(title, other) and title.line.left < other.line.left else None

    @property
    def is_continued(self) -> bool:
        """Whether the section's title says so."""
        return bool(self.section_title and CONTINUED.search(self.section_title.line.text))

    @property
    def is_claimed(self) -> bool:
        """Whether a title gives it to the section: the section's own, or that of an annex."""
        return bool(self.section_title or self.first(TitleKind.ANNEX))

    @property
    def is_ours(self) -> bool:
        return self.is_claimed or self.is_on_subject

    @cached_property
    def is_on_subject(self) -> bool:
        """Whether the text is mainly about sustainability."""
        fewest = max(FEWEST_SUBJECT_WORDS, SUBJECT_WORDS_PER_CHAR * len(self.text))
        return subject_words(self.text) >= fewest

    @property
    def is_off_subject(self) -> bool:
        """A picture, or a page in another language, is neither on the subject nor off it."""
        return commonest_words(self.text) >= SOME_PROSE and not self.is_on_subject

    def heading_like(self, title: str) -> Heading | None:
        """The heading that a title from the contents or the bookmarks refers to."""
        for heading in self.headings:
            shorter, longer = sorted((key(heading.line.text), key(title)), key=len)
            if shorter and shorter in longer and 2 * len(shorter) >= min(len(longer), 24):
                return heading
        return None

    def has_text_before(self, heading: Heading) -> bool:
        """Whether the previous section runs onto this page, above or on the facing half."""
        line, middle = heading.line, self.layout.width / 2
        before = sum(
            len(other.text)
            for other in self.lines
            if other.top > HEAD_BAND / 2 * self.layout.height
            and (
                (self.is_wide and other.right < middle < line.left)
                or (other.bottom < line.top and in_one_column(line, other))
            )
        )
        return line.upright and not in_foot(line, self.layout) and before > TEXT_BEFORE_HEADING

    def _apart(self, one: Heading, other: Heading) -> bool:
        """On different halves of a spread, and alike enough for both to be titles."""
        middle = self.layout.width / 2
        sizes = sorted((one.line.size, other.line.size))
        facing = (one.line.left < middle) != (other.line.left < middle)
        return self.is_wide and facing and (sizes[1] < LARGE * sizes[0] or one.large == other.large)


def commonest_words(text: str) -> int:
    return sum(map(text.count, _COMMONEST))
