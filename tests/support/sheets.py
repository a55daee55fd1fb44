"""Coding sheets as coders fill them in, and a study of which the truth is known."""

import csv
import random

import openpyxl

# `heat` is a false friend of goal 13, and the list lacks `drought` and `turtles`.
TERMS = "term,goal,weight\nsolar,7,2\nemissions,13,2\nheat,13,2\nreef,14,2\nschool,4,0.5\n"
TRUTH = {"solar": 7, "emissions": 13, "drought": 13, "reef": 14, "turtles": 14, "school": 4}
_CHANCES = {
    "solar": 0.2, "emissions": 0.25, "heat": 0.08, "drought": 0.06, "reef": 0.03, "turtles": 0.02,
    "school": 0.1,
}  # fmt: skip


def with_known_truth(study, reports=4, pages=100):
    """Each page is one passage and one sentence. Returns their texts."""
    chance, texts = random.Random(1), []
    for report in range(reports):
        for page in range(pages):
            words = " and ".join(word for word, p in _CHANCES.items() if chance.random() < p)
            texts.append(f"We wrote of the {words or 'office'} in note {report}x{page}.")
        study.add_text(f"Company {report}", "\f".join(texts[-pages:]), year=2024)
    (study.folder / "terms.csv").write_text(TERMS)
    return texts


def true_goals(text):
    return {goal for word, goal in TRUTH.items() if word in text}


def truthfully(text):
    return "; ".join(map(str, sorted(true_goals(text)))) or "none"


def read(path):
    """Every row, with the header."""
    if path.suffix == ".xlsx":
        sheet = openpyxl.load_workbook(path).worksheets[0]
        return [[cell or "" for cell in row] for row in sheet.values]
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))


def write(path, rows, **dialect):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    else:
        with path.open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream, **dialect).writerows(rows)
    return path


def fill(blank, path, goals=truthfully, depth=lambda text: "", rows=None):
    """Code the first `rows`, by functions of their text."""
    header, *body = read(blank)
    for row in body[:rows]:
        row[2:] = [goals(row[1]), depth(row[1])][: len(header) - 2]
    return write(path, [header, *body])
