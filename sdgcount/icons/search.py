"""Find every SDG icon on an image of a page."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from sdgcount.icons.candidates import candidates, distinct, is_square
from sdgcount.icons.geometry import Array, Box, Tile, crop
from sdgcount.icons.marks import SIZE, read_marks
from sdgcount.icons.posters import same_size, settle
from sdgcount.icons.recognise import Evidence, Reading, recognise, tile_around
from sdgcount.icons.wheel import on_ring, wheels

# An icon's side, in points. The small limit is for thumbnails of the poster.
SMALLEST = 11.0
LARGEST = 420.0
FEWEST_PIXELS = 12
SAME_ICON = 0.4  # Boxes that overlap more are readings of one icon.
CERTAIN = 0.8  # Below this likeness, another box may fit the icon better.
HINT_STRETCH = 1.7
MAX_ZOOMS = 40  # Each costs a rendering, and a page of artwork has doubtful boxes without end.
NEIGHBOUR_GAPS = (0.0, 0.05, 0.1)  # In shares of a side.
ACCEPTED = (Evidence.SHAPE, Evidence.PICTOGRAM, Evidence.NUMERAL)

Zoom = Callable[[Box], Array]


class _Found(NamedTuple):
    tile: Tile
    evidence: Evidence
    fitted: Box  # The square as the ink implies it.


def find_icons(
    image: Array,
    scale: float,
    *,
    areas: Sequence[Box] | None = None,
    hints: Sequence[Box] = (),
    zoom: Zoom | None = None,
) -> list[Tile]:
    """The icons on an RGB image with `scale` pixels to the point, from the top down.

    Only `areas` are searched, if given. `hints` are the boxes of the page's pictures and shapes,
    and `zoom` returns a sharper picture of a box.
    """
    smallest, largest = max(SMALLEST * scale, FEWEST_PIXELS), LARGEST * scale
    squares = [
        box for box in hints if is_square(box, HINT_STRETCH) and smallest <= box.side <= largest
    ]
    clusters: list[Box] = []
    rings: list[Tile] = []
    for area in [Box(0, 0, image.shape[1], image.shape[0])] if areas is None else areas:
        if min(area.width, area.height) < smallest:
            continue
        part = crop(image, area)
        filled, loose = candidates(part, smallest, largest)
        squares += [box.moved(area.x, area.y) for box in filled]
        clusters += [box.moved(area.x, area.y) for box in loose]
        rings += [
            Tile(0, box.moved(area.x, area.y), 1.0, (0, 0, 0), poster=True)
            for box in wheels(part, scale)
        ]

    search = _Search(image, zoom)
    for box in distinct(squares):
        search.examine(box, square=True)
    for box in clusters:
        search.examine(box, square=False)
    search.follow_neighbours()
    tiles = [
        tile for tile in search.tiles() if not any(on_ring(tile.box, ring.box) for ring in rings)
    ]
    return sorted(settle(tiles, image) + rings, key=lambda tile: (tile.box.y, tile.box.x))


class _Search:
    """The readings of one image so far."""

    def __init__(self, image: Array, zoom: Zoom | None) -> None:
        self.image = image
        self.zoom = zoom
        self.zoomed: list[Box] = []
        self.found: list[_Found] = []
        self.cards: list[Box] = []

    def examine(self, box: Box, square: bool) -> None:
        if self._is_known(box, CERTAIN if square else 0):
            return
        found = _read(crop(self.image, box), box, square)
        unsure = found is not None and found.evidence is not Evidence.SHAPE
        if unsure and self.zoom and box.side < SIZE and len(self.zoomed) < MAX_ZOOMS:
            self.zoomed.append(box)
            found = _read(self.zoom(box), box, square)
        if found is None:
            return
        if found.evidence is Evidence.WRONG_COLOUR:
            self.cards.append(box)
        elif found.evidence in ACCEPTED:
            self.found.append(found)

    def follow_neighbours(self) -> None:
        """Touching tiles of one colour have no outline, but they lie beside a tile that has."""
        done = 0
        while done < len(self.found):
            tile, evidence, fitted = self.found[done]
            done += 1
            if evidence is Evidence.SHAPE:
                # Stepping from box to box alone would add up their errors.
                for box in chain(_beside(tile.box), _beside(fitted)):
                    if not self._is_known(box):
                        self.examine(box, square=True)

    def tiles(self) -> list[Tile]:
        """The best reading of each icon."""
        kept: list[Tile] = []
        for tile, evidence, _ in sorted(
            self.found, key=lambda f: (f.evidence.value, -f.tile.score)
        ):
            if all(tile.box.overlap(other.box) <= SAME_ICON for other in kept) and not (
                evidence is Evidence.NUMERAL and self._is_card(tile.box)
            ):
                kept.append(tile)
        return kept

    def _is_known(self, box: Box, score: float = 0) -> bool:
        return any(
            evidence is Evidence.SHAPE and tile.score >= score and box.overlap(tile.box) > SAME_ICON
            for tile, evidence, _ in self.found
        )

    def _is_card(self, box: Box) -> bool:
        """In a company's own numbered series, a card has its goal's colour only by chance."""

        def count(boxes: list[Box]) -> int:
            places: list[Box] = []
            for other in boxes:
                if same_size(box, other) and all(other.overlap(p) <= SAME_ICON for p in places):
                    places.append(other)
            return len(places)

        icons = [found.tile.box for found in self.found]
        return count(icons + self.cards) >= 1.5 * count(icons)


def _read(picture: Array, box: Box, square: bool) -> _Found | None:
    marks = read_marks(picture)
    if marks is None:
        return None
    reading: Reading | None = recognise(marks, square)
    upright = True
    if square and not marks.inverted and (reading is None or reading.evidence not in ACCEPTED):
        # A wide table is often set sideways on an upright page.
        for quarters in (1, 3):
            turned = recognise(marks.turned(quarters), square=False)
            if turned and turned.evidence is Evidence.SHAPE:
                reading, upright = turned, False
    if reading is None:
        return None
    fitted = tile_around(box, marks, reading.goal) if upright else box
    if not square and reading.evidence is Evidence.SHAPE:
        box = fitted
    tile = Tile(reading.goal, box, reading.score, marks.colour, marks.inverted)
    return _Found(tile, reading.evidence, fitted)


def _beside(box: Box) -> Iterator[Box]:
    for gap in NEIGHBOUR_GAPS:
        for right, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            yield box.moved(right * box.width * (1 + gap), down * box.height * (1 + gap))
