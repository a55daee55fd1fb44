"""Tell the goals that a company picked from the poster of all 17."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from sdgcount.goals import NAMES
from sdgcount.icons import colours
from sdgcount.icons.geometry import Array, Rect, Tile, crop
from sdgcount.icons.marks import read_marks
from sdgcount.icons.prototypes import stored
from sdgcount.icons.recognise import likeness

SIZE_RATIO = 1.35
MAX_GAP = 0.6  # Between the tiles of one group, in shares of a side.
MISSING_ROW_GAP = 1.8
MAX_COLUMN_GAP = 0.12  # A looser column of 17 is a table with a row for each goal.
MIN_GRID_TILES = 4
GRID_ERROR = 0.2
SHAPE_IN_PLACE = 0.35  # The likeness that is enough at the right place in a poster.
BLANK = 2.0
FADED_MAJORITY = 0.75
# In one colour, faded tiles stand apart by a jump in darkness. A poster that is merely printed
# in grey has tiles of every shade.
DARKNESS_JUMP = 2.0
MIN_FADED = 3


def same_size(first: Rect, second: Rect) -> bool:
    return max(first.side, second.side) <= SIZE_RATIO * min(first.side, second.side)


def settle(tiles: list[Tile], image: Array) -> list[Tile]:
    """The tiles, with `poster` set on those that claim nothing."""
    settled: list[Tile] = []
    for group in _poster_groups(tiles, image):
        whole = _completed(group, image)
        picked = _picked(whole)
        if picked is not None:
            settled += [replace(tile, poster=tile not in picked) for tile in whole]
        elif _is_poster(whole):
            settled += [replace(tile, poster=True) for tile in whole]
        else:
            settled += group
    # A greyed tile need not touch a coloured one: they may lie in the cells of one table.
    claims = [tile for tile in settled if not tile.poster and not tile.inverted]
    faded = _faded(claims)
    vivid = [tile.box for tile in claims if colours.is_vivid(tile.colour, tile.goal)]
    return [
        replace(tile, poster=True)
        if tile in faded and any(same_size(tile.box, box) for box in vivid)
        else tile
        for tile in settled
    ]


def _faded(tiles: list[Tile]) -> list[Tile]:
    """The grey or pale tiles among vivid ones; none if the rest are in a house colour."""
    rest = [tile for tile in tiles if not colours.is_vivid(tile.colour, tile.goal)]
    faded = [tile for tile in rest if colours.is_faded(tile.colour, tile.goal)]
    return faded if len(rest) < len(tiles) and len(faded) >= FADED_MAJORITY * len(rest) else []


def _gap(first: Rect, second: Rect) -> float:
    (x, y), (other_x, other_y) = first.centre, second.centre
    return max(abs(x - other_x) / first.width, abs(y - other_y) / first.height) - 1


def _poster_groups(tiles: list[Tile], image: Array) -> Iterator[list[Tile]]:
    """Groups of adjacent tiles. The parts of a poster with an unreadable row stay together."""
    for loose in _groups(tiles, MISSING_ROW_GAP):
        is_grid = len(_completed(loose, image)) > len(loose)
        yield from [loose] if is_grid else _groups(loose, MAX_GAP)


def _groups(tiles: list[Tile], gap: float) -> list[list[Tile]]:
    groups: list[list[Tile]] = []
    for tile in tiles:
        near = [
            group
            for group in groups
            if any(same_size(tile.box, t.box) and _gap(tile.box, t.box) <= gap for t in group)
        ]
        groups = [group for group in groups if group not in near]
        groups.append([tile, *(other for group in near for other in group)])
    return groups


def _is_poster(group: list[Tile]) -> bool:
    # With a repeat, the icons are sorted under headings, which is a claim for each.
    if sorted(tile.goal for tile in group) != sorted(NAMES):
        return False
    xs, ys = np.array([tile.box.centre for tile in group]).T
    box = group[0].box
    in_column = np.ptp(xs) < box.width / 2
    return not in_column or np.ptp(ys) / (len(group) - 1) <= (1 + MAX_COLUMN_GAP) * box.height


def _completed(group: list[Tile], image: Array) -> list[Tile]:
    """The whole poster, if each goal that was not recognised is at its place in the grid."""
    goals = np.array([tile.goal for tile in group])
    if not MIN_GRID_TILES <= len(set(goals)) == len(goals) < len(NAMES):
        return group
    centres = np.array([tile.box.centre for tile in group])
    width, height = np.median([tile.box[2:] for tile in group], axis=0).tolist()
    for columns in range(2, len(NAMES) + 1):
        for offset in (0, 1):  # The logo may take the first place.
            place = np.arange(len(NAMES) + 1) - 1 + offset
            grid = np.stack([np.ones(len(place)), place % columns, place // columns], axis=1)
            expected = grid @ np.linalg.lstsq(grid[goals], centres)[0]
            if np.abs(expected[goals] - centres).max() > GRID_ERROR * width:
                continue
            places = {
                goal: Rect(x - width / 2, y - height / 2, width, height)
                for goal, (x, y) in enumerate(expected.tolist())
                if goal and goal not in goals
            }
            if any(box.overlap(t.box) > 2 * GRID_ERROR for box in places.values() for t in group):
                continue
            rest = [_guess(goal, box, image) for goal, box in places.items()]
            likely = sum(tile is not None and _is_likely(tile) for tile in rest)
            if None not in rest and 2 * likely > len(rest):
                return group + [tile for tile in rest if tile]
    return group


def _guess(goal: int, box: Rect, image: Array) -> Tile | None:
    """What is drawn at a goal's place, taken for that goal; None if the place is blank."""
    picture = crop(image, box)
    if marks := read_marks(picture):
        score = float(likeness(marks)[stored().goals == goal].max())
        return Tile(goal, box, score, marks.colour, marks.inverted)
    pixels = crop(image, box.grown(-GRID_ERROR * box.side)).reshape(-1, 3)
    if pixels.std(axis=0).max() < BLANK:
        return None
    red, green, blue = np.median(picture.reshape(-1, 3), axis=0).tolist()
    return Tile(goal, box, 0.0, (red, green, blue))


def _is_likely(tile: Tile) -> bool:
    return tile.score >= SHAPE_IN_PLACE or colours.fits(tile.colour, tile.goal, colours.CLOSE)


def _picked(group: list[Tile]) -> list[Tile] | None:
    """The tiles that stand out where the rest are greyed, faded or hollow; None if none are."""
    solid = [tile for tile in group if not tile.inverted]
    faded = _faded(group)
    # Blur alone pales the strokes of some inverted icons, so among those only many are a sign.
    if len(faded) >= (1 if solid else len(NAMES) // 2):
        return [tile for tile in group if tile not in faded]
    if len({tile.goal for tile in group}) < len(NAMES):
        return None
    if 0 < len(solid) <= len(group) - MIN_FADED:
        return solid
    by_darkness = sorted(group, key=_darkness)
    for cut in range(MIN_FADED, len(group)):
        if _darkness(by_darkness[cut]) >= DARKNESS_JUMP * _darkness(by_darkness[cut - 1]):
            return by_darkness[cut:]
    return None


def _darkness(tile: Tile) -> float:
    return 255 - min(tile.colour)
