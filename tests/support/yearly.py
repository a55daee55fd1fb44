"""A study of over 40 reports with claims, substance and repetition, counted with the `sdg` list."""

from functools import cache

from tests.support.pdfs import filler, scan_of, write
from tests.support.study import Study

COMPANIES = [f"{name} Berhad" for name in "Ash Bay Cove Dune Elm Fen Glen Heath Isle Jade".split()]
YEARS = range(2021, 2025)
TARGET = "We will cut our GHG emissions by 42% by 2030."
RESULT = "Our water consumption fell by 12% to 4,300 cubic metres."
CHEAP = "We promote recycling."
BOILERPLATE = "The board of directors is pleased to present this statement to all our stakeholders."
REUSED = "Our {} depot repaired {} wooden pallets beside the old river crossing."
LONG = (
    f"Across the plants, {'the depots, the offices, ' * 9}we invest in measures for energy "
    f"efficiency, e.g. LED lamps from Lampu Sdn. Bhd. in {'halls, yards, ' * 15}and sheds."
)
CHINESE = "我们 重视 环境 保护 并且 持续 改善 生产 过程 中 的 能源 使用 情况 。\n" * 40


def _text(company, year):
    nth, age = COMPANIES.index(company), year - YEARS[0]
    own = f"{'xyz'[age % 3] * (age + 2)}{company[:3].lower()}"
    sentences = [
        f"Notes {' '.join(own + letter for letter in 'abcdefghij'[: 3 + nth])}.",
        BOILERPLATE,
        REUSED.format(company.split()[0], 100 + age),
        *[RESULT] * (1 + (nth + age) % 3),
        *[CHEAP] * (nth % 4),
        "Climate change and carbon emissions matter to us.",
        *[TARGET] * (nth < 3),
        *[LONG] * (nth == 5),
        "We support SDG 13." + " We support SDG 14." * (nth < 2) + " See SDG 2." * (nth == 1),
    ]
    return "\n\n".join(sentences)


@cache
def yearly_study(temporary_folder):
    """Ten companies have all four years. Kite has one in Chinese, and Lake a scan."""
    study = Study(temporary_folder / "yearly-study")
    for company in COMPANIES:
        for year in YEARS:
            study.add_text(company, _text(company, year), year=year)
    for year in YEARS:
        study.add_text("Kite", CHINESE if year == 2024 else f"{RESULT} It is {year}.", year=year)
    scans = [scan_of(lambda canvas, n=n: write(canvas, filler(n))) for n in range(2)]
    study.add("Lake", "We study climate change.", *scans, file="lake.pdf", year=2024)
    study.cli("run", "--no-ocr", "--workers", 1)
    return study
