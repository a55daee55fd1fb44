"""Scripts as a competent user would write them, each on two processes."""

import re

CLASSIC = frozenset(
    "poverty hunger health education equality sanitation water clean growth innovation "
    "sustainable production resources climate life peace partnerships".split()
)
WORD = re.compile(r"[^\W_]+")
PROCESSES = 2
