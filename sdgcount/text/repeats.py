"""Which words of a text are the same, found by comparing them as pairs of 64-bit numbers.

This takes half the time of hashing them as strings, which is left for the few that remain, and
saves an eighth of `count --terms classic`.
"""

import numpy as np
from numpy.typing import NDArray

from sdgcount.text.arrays import Indexes

KEY_BYTES = 16
_KEY = np.dtype((np.void, KEY_BYTES))
_MASKS = np.frombuffer(
    b"".join((b"\xff" * length).ljust(KEY_BYTES, b"\0") for length in range(KEY_BYTES + 1)),
    np.uint64,
).reshape(-1, 2)
_MIXERS = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)  # any large odd numbers
_MOST_SLOT_BITS = 18


def find_twins(data: NDArray[np.uint8], starts: Indexes, ends: Indexes) -> tuple[Indexes, Indexes]:
    """For each word, a word with the same bytes, and the list of all that are named so.

    A long word, and one whose slot another has taken, is its own twin, so that list may hold
    repeats. No word may hold a zero byte or start in the last `KEY_BYTES` of `data`.
    """
    lengths, own = ends - starts, np.arange(len(starts))
    windows = np.ndarray(len(data) - KEY_BYTES + 1, _KEY, data, strides=(1,))
    keys = windows[starts].view(np.uint64).reshape(-1, 2)
    keys &= _MASKS.take(lengths, axis=0, mode="clip")

    bits = min(len(starts).bit_length() + 1, _MOST_SLOT_BITS)
    hashes = keys[:, 1] * _MIXERS[1]
    hashes ^= keys[:, 0]
    hashes *= _MIXERS[0]
    hashes >>= np.uint64(64 - bits)
    slots, holders = hashes.view(np.int64), np.empty(1 << bits, np.intp)
    holders[slots] = own
    twins = holders.take(slots)

    alone = (keys.take(twins, axis=0) != keys).view(np.uint16).ravel() != 0
    alone |= lengths >= KEY_BYTES
    np.copyto(twins, own, where=alone)
    return twins, np.flatnonzero(twins == own)
