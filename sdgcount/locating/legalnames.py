"""Companies' legal names."""

import re
import unicodedata

LEGAL_FORM = (
    r"berhad|bhd\.?|limited|ltd\.?|p\.?l\.?c\.?|inc\.?|corporation|corp\.?|tbk|pcl|reit"
    r"|(?-i:AG|SE|ASA|AB|Oyj|N\.V\.|S\.A\.|S\.p\.A\.|A/S)|aktiengesellschaft"
)
_ENDING = re.compile(rf"(?i)[ ,]+({LEGAL_FORM})$")


def name_key(name: str) -> str:
    """Equal for "ACME HOLDINGS BHD." and "Acme Holdings Berhad"."""
    plain = unicodedata.normalize("NFKD", _ENDING.sub("", name.strip()))
    return "".join(filter(str.isalnum, plain.casefold().replace("&", "and"))) or name
