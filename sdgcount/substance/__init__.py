"""Tell substance from talk, sentence by sentence. docs/substance.md has the method."""

from sdgcount.substance.depth import Assessment, assess
from sdgcount.substance.goals import goals_of
from sdgcount.substance.texts import Judgement, judge_texts
from sdgcount.substance.verdicts import Stance

__all__ = ["Assessment", "Judgement", "Stance", "assess", "goals_of", "judge_texts"]
