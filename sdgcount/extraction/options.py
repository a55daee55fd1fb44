from dataclasses import dataclass
from enum import StrEnum

from sdgcount.errors import UsageError
from sdgcount.limits import PAGE_SECONDS


class Engine(StrEnum):
    PDFIUM = "pdfium"
    PYPDF = "pypdf"


class Numbering(StrEnum):
    PDF = "pdf"
    PRINTED = "printed"


@dataclass(frozen=True)
class ExtractOptions:
    engine: str = Engine.PDFIUM
    ocr: bool = True
    keep_headers: bool = False
    numbering: str = Numbering.PDF
    split: bool = False
    force: bool = False
    page_seconds: float = PAGE_SECONDS

    def __post_init__(self) -> None:
        for flag, value, choices in (
            ("--engine", self.engine, Engine),
            ("--numbering", self.numbering, Numbering),
        ):
            if value not in list(choices):
                raise UsageError(f"{flag} {value!r} is not one of: {', '.join(choices)}")
        if not self.page_seconds > 0:
            raise UsageError(f"--page-seconds is {self.page_seconds:g}: give a number above 0")

    @property
    def renders(self) -> bool:
        return self.ocr and self.engine == Engine.PDFIUM

    def settings(self) -> dict[str, str | bool]:
        """The choices that can change a report's text."""
        return {
            "engine": str(self.engine),
            "ocr": self.renders,
            "keep_headers": self.keep_headers or self.engine == Engine.PYPDF,
            "numbering": str(self.numbering),
        }
