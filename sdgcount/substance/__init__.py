"""Tell substance from talk, sentence by sentence. docs/substance.md has the method."""

from sdgcount.substance.depth import assess
from sdgcount.substance.rulings import Stance
from sdgcount.substance.texts import Judgement, judge_texts

__all__ = ["Judgement", "Stance", "assess", "judge_texts"]
