"""What a PDF's properties say. They are often left over from another document."""

import re
from dataclasses import dataclass
from typing import Any

LONGEST = 200


@dataclass(frozen=True)
class Metadata:
    title: str = ""
    author: str = ""
    year_created: int | None = None


def read_metadata(document: Any) -> Metadata:
    def value(name: str) -> str:
        try:
            return str(document.get_metadata_value(name))[:LONGEST]
        except UnicodeError:
            return ""

    created = re.match(r"(?:D:)?((?:19|20)\d\d)", value("CreationDate"))
    return Metadata(value("Title"), value("Author"), int(created[1]) if created else None)
