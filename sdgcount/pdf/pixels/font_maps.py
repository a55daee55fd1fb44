"""What the glyphs of a garbled font stand for, learnt from lines that OCR has read."""

import re
from collections import Counter, defaultdict

_AGREED = 0.75  # share of a glyph's readings
_CONFIRMED = 2  # readings
_LONGEST_LIGATURE = 3
_NO_IDENTITY = "\uf700\ufffd\uffff"  # codes that any number of glyphs may share


class FontMap:
    def __init__(self) -> None:
        self._readings: dict[str, Counter[str]] = defaultdict(Counter)
        self._known: dict[str, str] = {" ": " "}
        self._illegible: Counter[str] = Counter()

    def read(self, glyphs: str) -> str | None:
        """None unless every glyph is known."""
        try:
            return "".join([self._known[glyph] for glyph in glyphs])
        except KeyError:
            return None

    def unknown(self, glyphs: str) -> int:
        return len(set(glyphs).difference(self._known))

    def is_symbol(self, glyphs: str) -> bool:
        """A lone glyph, such as a bullet, that OCR has failed to read time and again."""
        is_lone = len(glyphs) == 1 and glyphs not in _NO_IDENTITY
        return is_lone and self._illegible[glyphs] > _CONFIRMED

    def split(self, glyphs: str) -> tuple[str, str, str]:
        """The known start, the words with unknown glyphs and one on either side, and the rest."""
        words = list(re.finditer(r"[^ ]+", glyphs))
        unknown = [i for i, word in enumerate(words) if self.unknown(word[0])]
        start = words[max(unknown[0] - 1, 0)].start()
        end = words[min(unknown[-1] + 1, len(words) - 1)].end()
        return glyphs[:start], glyphs[start:end], glyphs[end:]

    def learn(self, glyphs: str, text: str) -> None:
        """OCR may have dropped or added spaces, or have read nothing."""
        if not text:
            self._illegible[glyphs] += 1
            return
        words, recognised = glyphs.split(), text.split()
        if len(words) != len(recognised):
            words, recognised = ["".join(words)], ["".join(recognised)]
        pairs = [
            pair for word in zip(words, recognised, strict=True) for pair in self._align(*word)
        ]
        for glyph, reading in pairs:
            if glyph not in _NO_IDENTITY:
                readings = self._readings[glyph]
                readings[reading] += 1
                [(best, count)] = readings.most_common(1)
                self._known.pop(glyph, None)
                if count >= max(_CONFIRMED, _AGREED * readings.total()):
                    self._known[glyph] = best

    def _align(self, glyphs: str, word: str) -> list[tuple[str, str]]:
        """Nothing if the word disagrees with what is known, as it may be out of step."""
        lengths = [len(self._known.get(glyph, " ")) for glyph in glyphs]
        unknown = [i for i, glyph in enumerate(glyphs) if glyph not in self._known]
        spare = len(word) - sum(lengths)
        if len(unknown) == 1 and 0 < spare < _LONGEST_LIGATURE:
            lengths[unknown[0]] += spare
        elif spare:
            return []
        pairs, start = [], 0
        for glyph, length in zip(glyphs, lengths, strict=True):
            pairs.append((glyph, word[start : start + length]))
            start += length
        wrong = sum(self._known.get(glyph, reading) != reading for glyph, reading in pairs)
        return pairs if wrong <= 1 + len(pairs) // 10 else []
