"""Adding cells to one sheet of a workbook. Only that sheet and its table are written anew."""

import io
import posixpath
import re
import zipfile
from collections.abc import Mapping, Sequence
from typing import Any
from xml.dom import minidom  # unlike ElementTree it keeps the prefixes that Excel refers to

from openpyxl import Workbook
from openpyxl.utils import column_index_from_string, get_column_letter, range_boundaries

from sdgcount.files.tables import Table
from sdgcount.files.workbooks import workbook_bytes

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def extended(old: bytes, table: Table, added: list[str], grid: Sequence[Sequence[object]]) -> bytes:
    """The workbook, or a new one, with the headers `added` right of `table` and `grid` below."""
    source = zipfile.ZipFile(io.BytesIO(old or workbook_bytes(Workbook(), "sdgcount")))
    name = _sheet_part(source, table.sheet)
    sheet = minidom.parseString(source.read(name))
    data = _all(sheet, "sheetData")[0]
    rows = _by_place(data, "row")
    filled = (n for n, row in rows.items() if any(_all(row, tag) for tag in ("v", "t", "f")))
    last = max(filled, default=table.header_line)
    headers = dict(enumerate(added, len(table.columns) + 1))
    new: dict[int, Mapping[int, object]] = {table.header_line: headers}
    new |= {line: dict(enumerate(row, 1)) for line, row in enumerate(grid, last + 1)}
    for line, values in new.items():
        if line not in rows:
            rows[line] = _child(data, "row", r=str(line))
        _fill(rows[line], line, values)
    _sort_children(data, rows)

    right, bottom = len(table.columns) + len(added), last + len(grid)
    for area in (*_all(sheet, "dimension"), *_all(sheet, "autoFilter")):
        _grow(area, right, bottom)
    changed = {name: sheet}
    for kind, part in _related(source, name).values():
        if kind == "table":
            document = minidom.parseString(source.read(part))
            if _grow_table(document.documentElement, table.header_line, headers, bottom):
                changed[part] = document

    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as target:
        for entry in source.infolist():
            edited = changed.get(entry.filename)
            target.writestr(entry, edited.toxml("utf-8") if edited else source.read(entry))
    return saved.getvalue()


def _all(node: Any, tag: str) -> list[Any]:
    return list(node.getElementsByTagNameNS("*", tag))


def _child(parent: Any, tag: str, **attributes: str) -> Any:
    name = f"{parent.prefix}:{tag}" if parent.prefix else tag
    child = parent.appendChild(parent.ownerDocument.createElementNS(parent.namespaceURI, name))
    for key, value in attributes.items():
        child.setAttribute(key, value)
    return child


def _sort_children(parent: Any, children: dict[int, Any]) -> None:
    others = [node for node in parent.childNodes if node.localName == "extLst"]
    while parent.firstChild:
        parent.removeChild(parent.firstChild)
    for node in (*(children[place] for place in sorted(children)), *others):
        parent.appendChild(node)


def _related(book: zipfile.ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """The kind and name of each part that `part` refers to, by id."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    if listing not in book.namelist():
        return {}
    return {
        link.getAttribute("Id"): (
            posixpath.basename(link.getAttribute("Type")),
            posixpath.normpath(posixpath.join(folder, link.getAttribute("Target"))).lstrip("/"),
        )
        for link in _all(minidom.parseString(book.read(listing)), "Relationship")
    }


def _sheet_part(book: zipfile.ZipFile, title: str) -> str:
    main = dict(_related(book, "").values())["officeDocument"]
    sheets = _all(minidom.parseString(book.read(main)), "sheet")
    sheet = next(sheet for sheet in sheets if sheet.getAttribute("name") == title)
    link = next(value for (_, key), value in sheet.attributes.itemsNS() if key == "id")
    return _related(book, main)[link][1]


def _by_place(parent: Any, tag: str) -> dict[int, Any]:
    """Rows by line, or cells by column. One that states no place follows the one before."""
    found, place = {}, 0
    for child in _all(parent, tag):
        stated = child.getAttribute("r")
        letters = stated.rstrip("0123456789")
        place = column_index_from_string(letters) if letters else int(stated or place + 1)
        found[place] = child
    return found


def _fill(row: Any, line: int, values: Mapping[int, object]) -> None:
    """A cell that is there already is empty, and keeps its format."""
    cells = _by_place(row, "c")
    for column, value in values.items():
        if value in (None, ""):
            continue
        cell = _child(row, "c", r=f"{get_column_letter(column)}{line}")
        if column in cells and cells[column].hasAttribute("s"):
            cell.setAttribute("s", cells[column].getAttribute("s"))
        if isinstance(value, str):
            cell.setAttribute("t", "inlineStr")  # never a formula
            holder = _child(_child(cell, "is"), "t")
        else:
            holder = _child(cell, "v")
        holder.appendChild(row.ownerDocument.createTextNode(_NOT_IN_XML.sub("\ufffd", str(value))))
        cells[column] = cell
    if row.hasAttribute("spans"):  # an optional hint at the columns in use
        row.removeAttribute("spans")
    _sort_children(row, cells)


def _bounds(area: Any) -> tuple[int, ...]:
    return tuple(bound or 1 for bound in range_boundaries(area.getAttribute("ref")))


def _grow(area: Any, right: int, bottom: int) -> None:
    if area.hasAttribute("ref"):
        left, top, old_right, old_bottom = _bounds(area)
        end = f"{get_column_letter(max(right, old_right))}{max(bottom, old_bottom)}"
        area.setAttribute("ref", f"{get_column_letter(left)}{top}:{end}")


def _grow_table(table: Any, header_line: int, headers: dict[int, str], bottom: int) -> bool:
    """Whether this Excel table starts at the header, and so took in the new cells."""
    _, top, right, _ = _bounds(table)
    if top != header_line or table.getAttribute("totalsRowCount") not in ("", "0"):
        return False
    if right + 1 in headers:
        columns = _all(table, "tableColumns")[0]
        ids = [int(column.getAttribute("id")) for column in _all(columns, "tableColumn")]
        for number, name in enumerate(headers.values(), max(ids) + 1):
            _child(columns, "tableColumn", id=str(number), name=name)
        columns.setAttribute("count", str(len(ids) + len(headers)))
        right = max(headers)
    for area in (table, *_all(table, "autoFilter")):
        _grow(area, right, bottom)
    return True
