"""What `--format` chooses from."""

from enum import StrEnum


class Form(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
