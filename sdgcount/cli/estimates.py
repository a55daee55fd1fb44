"""An estimate with its interval, in one cell of a table."""

from typing import Any


def spelled(row: dict[str, Any]) -> str:
    """Without the bounds' zeros, so that four fit a line of 80 characters."""
    if row["value"] is None:
        return ""
    if row["low"] is None:
        return f"{row['value']:.2f}"
    low, high = (
        f"{row[end]:.2f}".replace("0.", ".").replace("1.00", "1") for end in ("low", "high")
    )
    return f"{row['value']:.2f} [{low}, {high}]"
