"""Saving a workbook so that the same content gives the same bytes."""

import io
import zipfile
from datetime import datetime

from openpyxl import Workbook
from openpyxl.writer.excel import ExcelWriter

_NO_TIME = datetime(1980, 1, 1)  # the earliest that a zip file can hold


def workbook_bytes(book: Workbook, creator: str) -> bytes:
    """`Workbook.save` would put the time in the properties and on each part of the archive."""
    book.properties.creator = creator
    book.properties.created = book.properties.modified = _NO_TIME
    dated, undated = io.BytesIO(), io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(dated, "w")).save()
    with zipfile.ZipFile(dated) as source, zipfile.ZipFile(undated, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return undated.getvalue()
