"""Find every SDG icon on an image of a page."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from sdgcount.icons.candidates import candidates, distinct, flat_clusters, is_square
from sdgcount.icons.geometry import Array, Rect, Tile, crop
from sdgcount.icons.line_art import line_art
from sdgcount.icons.marks import SIZE, read_marks
from sdgcount.icons.posters import same_size, settle
from sdgcount.icons.recognise import ACCEPTED, Basis, recognise, tile_around
from sdgcount.icons.wheel import on_ring, wheels

# An icon's side, in points. The small limit is for thumbnails of the poster.
SMALLEST = 11.0
LARGEST = 420.0
FEWEST_PIXELS = 11
TOO_FEW_PIXELS = 20  # To say that a drawing is no icon.
SAME_ICON = 0.4  # Boxes that overlap more are readings of one icon.
CERTAIN = 0.8  # Below this likeness, another box may fit the icon better.
REPEAT_ERROR = 0.08  # In shares of a side.
HINT_STRETCH = 1.7
MAX_ZOOMS = 40  # Each costs a rendering, and a page of artwork has doubtful boxes without end.
NEIGHBOUR_GAPS = (0.0, 0.05, 0.1)  # In shares of a side.

Zoom = Callable[[Rect], Array]


class Place(NamedTuple):
    box: Rect
    square: bool  # Drawn as one, and not a guess around a cluster of ink.


class Glance(NamedTuple):
    has_icon: bool
    doubtful: list[Place]
    """Small, and somewhat like an icon: a sharper picture will tell."""
    tiles: list[Rect]
    """Squares with a drawing on them. With a numeral, any of these could be a redrawn icon."""


class _Found(NamedTuple):
    tile: Tile
    basis: Basis
    fitted: Rect  # The square as the ink implies it.


def find_icons(
    image: Array,
    scale: float,
    *,
    areas: Sequence[Rect] | None = None,
    hints: Sequence[Rect] = (),
    zoom: Zoom | None = None,
) -> list[Tile]:
    """The icons on an RGB image with `scale` pixels to the point, from the top down.

    Only `areas` are searched, if given. `hints` are the boxes of the page's pictures and shapes,
    and `zoom` returns a sharper picture of a box.
    """
    places, rings = _places(image, scale, areas, hints)
    search = _IconSearch(image, zoom)
    for place in places:
        search.examine(*place)
    search.follow_neighbours()
    if any(found.basis is Basis.RECOLOURED for found in search.found):
        for box in flat_clusters(image, SMALLEST * scale):
            search.examine(box, square=False)
    tiles = [t for t in search.tiles() if not any(on_ring(t.box, ring.box) for ring in rings)]
    return sorted(settle(tiles, image) + rings, key=lambda tile: (tile.box.y, tile.box.x))


def glance(image: Array, scale: float, hints: Sequence[Rect]) -> Glance:
    """Whether an image is worth `find_icons`. It stops at the first icon."""
    places, rings = _places(image, scale, None, hints)
    seen = Glance(bool(rings), [], [])
    unlike: list[Rect] = []
    for place in places:
        picture = crop(image, place.box)
        art = line_art(picture)
        # One drawing is proposed several times: as an object, by its outline and as a cluster.
        if not art or any(place.box.is_near(box, REPEAT_ERROR * place.box.side) for box in unlike):
            continue
        if place.square:
            seen.tiles.append(place.box)
        if place.box.side < TOO_FEW_PIXELS:
            if not art.is_blot:  # An outline takes in the pixels that it only touches.
                seen.doubtful.append(Place(place.box.grown(-0.5), place.square))
            continue
        marks = None if art.is_blot else read_marks(picture)
        if not marks:
            continue
        verdict = recognise(marks, place.square)
        if not verdict:
            unlike.append(place.box)
        elif verdict.basis in ACCEPTED:
            return Glance(True, [], [])
        elif place.box.side < SIZE:
            seen.doubtful.append(place)
    return seen


def is_icon(picture: Array, place: Place) -> bool:
    found = _read(picture, *place) if line_art(picture) else None
    return found is not None and found.basis in ACCEPTED


def _places(
    image: Array, scale: float, areas: Sequence[Rect] | None, hints: Sequence[Rect]
) -> tuple[list[Place], list[Tile]]:
    """The squares and clusters that may be icons, and the wheels."""
    smallest, largest = max(SMALLEST * scale, FEWEST_PIXELS), LARGEST * scale
    squares = [b for b in hints if is_square(b, HINT_STRETCH) and smallest <= b.side <= largest]
    clusters: list[Place] = []
    rings: list[Tile] = []
    for area in [Rect(0, 0, image.shape[1], image.shape[0])] if areas is None else areas:
        if min(area.width, area.height) < smallest:
            continue
        part = crop(image, area)
        filled, loose = candidates(part, smallest, largest)
        squares += [box.moved(area.x, area.y) for box in filled]
        clusters += [Place(box.moved(area.x, area.y), False) for box in loose]
        round_ones = (box.moved(area.x, area.y) for box in wheels(part, scale))
        rings += [Tile(0, box, 1.0, (0, 0, 0), poster=True) for box in round_ones]
    return [Place(box, True) for box in distinct(squares)] + clusters, rings


class _IconSearch:
    """The readings of one image so far."""

    def __init__(self, image: Array, zoom: Zoom | None) -> None:
        self.image = image
        self.zoom = zoom
        self.zooms = 0
        self.found: list[_Found] = []
        self.cards: list[Rect] = []

    def examine(self, box: Rect, square: bool, beside: Tile | None = None) -> None:
        if self._is_known(box, CERTAIN if square and not beside else 0):
            return
        picture = crop(self.image, box)
        if beside or not square:  # Guesses, which are many.
            art = line_art(picture)
            # What is dark on light beside a filled tile is text, or has outlines of its own.
            if not art or (beside and art.inverted and not beside.inverted):
                return
        found = _read(picture, box, square)
        unsure = found is not None and found.basis is not Basis.SHAPE
        if unsure and self.zoom and box.side < SIZE and self.zooms < MAX_ZOOMS:
            self.zooms += 1
            found = _read(self.zoom(box), box, square)
        if found and found.basis is Basis.WRONG_COLOUR:
            self.cards.append(box)
        elif found and found.basis in ACCEPTED:
            self.found.append(found)

    def follow_neighbours(self) -> None:
        """Touching tiles of one colour have no outline, but they lie beside a tile that has."""
        for tile, basis, fitted in self.found:  # which grows meanwhile
            if basis is Basis.SHAPE:
                # Stepping from box to box alone would add up their errors.
                for box in distinct([*_beside(tile.box), *_beside(fitted)]):
                    self.examine(box, square=True, beside=tile)

    def tiles(self) -> list[Tile]:
        """The best verdict on each icon."""
        # One pictogram alone, in another colour, may have been borrowed as an ornament.
        if len({found.tile.goal for found in self.found}) == 1:
            self.found = [found for found in self.found if found.basis is not Basis.RECOLOURED]
        kept: list[Tile] = []
        for tile, basis, _ in sorted(self.found, key=lambda f: (f.basis.value, -f.tile.score)):
            if all(tile.box.overlap(other.box) <= SAME_ICON for other in kept) and not (
                basis is Basis.NUMERAL and self._is_card(tile.box)
            ):
                kept.append(tile)
        return kept

    def _is_known(self, box: Rect, score: float) -> bool:
        return any(
            basis is Basis.SHAPE and tile.score >= score and box.overlap(tile.box) > SAME_ICON
            for tile, basis, _ in self.found
        )

    def _is_card(self, box: Rect) -> bool:
        """In a company's own numbered series, a card has its goal's colour only by chance."""

        def count(boxes: list[Rect]) -> int:
            places: list[Rect] = []
            for other in boxes:
                if same_size(box, other) and all(other.overlap(p) <= SAME_ICON for p in places):
                    places.append(other)
            return len(places)

        icons = [found.tile.box for found in self.found]
        return count(icons + self.cards) >= 1.5 * count(icons)


def _read(picture: Array, box: Rect, square: bool) -> _Found | None:
    marks = read_marks(picture)
    if marks is None or (verdict := recognise(marks, square)) is None:
        return None
    fitted = tile_around(box, marks, verdict.goal) if verdict.upright else box
    if not square and verdict.basis is Basis.SHAPE:
        box = fitted
    tile = Tile(verdict.goal, box, verdict.score, marks.colour, marks.inverted)
    return _Found(tile, verdict.basis, fitted)


def _beside(box: Rect) -> Iterator[Rect]:
    for gap in NEIGHBOUR_GAPS:
        for right, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            yield box.moved(right * box.width * (1 + gap), down * box.height * (1 + gap))
