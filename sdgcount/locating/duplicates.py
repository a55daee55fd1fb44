"""Files that hold the same report."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path

from sdgcount.files.paths import content_id
from sdgcount.locating.findings import Finding

_COPY = re.compile(r"(?i)copy|\(\d\)|dupl")


def find_duplicates(
    findings: Mapping[str, Finding], paths: Mapping[str, Path], recorded: Collection[str]
) -> dict[str, str]:
    """Each copy that has no row yet, with the file that is counted in its place."""
    alike: dict[object, list[str]] = defaultdict(list)
    for file, finding in findings.items():
        # A scan has no text to compare, so only its bytes can tell.
        content = finding.fingerprint or content_id(paths[file])
        alike[content, finding.identity.company, finding.identity.year].append(file)
    copies: dict[str, str] = {}
    for files in alike.values():
        original = min(files, key=lambda f: (f not in recorded, bool(_COPY.search(f)), f))
        copies |= {file: original for file in files if file != original and file not in recorded}
    return copies
