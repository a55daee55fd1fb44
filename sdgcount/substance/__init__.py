"""Tell substance from talk, sentence by sentence. docs/substance.md has the method."""

from sdgcount.substance.belonging import goals_of
from sdgcount.substance.depth import Assessment, assess
from sdgcount.substance.rulings import Stance
from sdgcount.substance.texts import Judgement, judge_texts

__all__ = ["Assessment", "Judgement", "Stance", "assess", "goals_of", "judge_texts"]
