"""What coders are told. It names no term of any list, so that they judge by meaning."""

import textwrap

from sdgcount.goals import NAMES
from sdgcount.study.options import CodingUnit

Topic = tuple[str, list[tuple[str, str]]]
"""A heading, and its entries with their labels."""

_GOALS = {
    1: "Lifting people out of poverty: aid and income for the poor, social protection, basic and "
    "financial services for those without them, and relief after disasters.",
    2: "Enough nourishing food for everyone: food aid, nutrition, the livelihood of small farmers, "
    "and farming that can last.",
    3: "People's physical and mental health: preventing and treating illness and injury, "
    "access to care and medicines, road safety, and harm to health from drugs or pollution.",
    4: "Learning at any age: schools, scholarships, literacy, and training that gives people "
    "skills for work.",
    5: "Equal standing for women and girls: equal pay, women in leadership, sharing care work, and "
    "an end to discrimination and violence against them.",
    6: "Fresh water and sanitation: safe drinking water, using less water, treating wastewater, "
    "and protecting rivers and groundwater.",
    7: "Energy: access to it at a fair price, renewable sources, and using less of it.",
    8: "Good jobs and a sound economy: employment, fair pay, workers' rights and safety at work, "
    "no forced or child labour, productivity, and support for small firms.",
    9: "Infrastructure, cleaner and more inclusive industry, research and new technology, and "
    "access to communications.",
    10: "Narrowing gaps between people and between countries: inclusion whatever one's age, "
    "disability, origin or religion, fairer incomes, and fair treatment of migrants.",
    11: "Places to live: affordable housing, public transport, green buildings and spaces, city "
    "air and waste, heritage, and readiness for disasters.",
    12: "Using materials with care: less waste, reuse and recycling, safe handling of chemicals, "
    "and responsible purchasing and products.",
    13: "Climate change: cutting greenhouse gases, adapting to its effects, and planning for its "
    "risks.",
    14: "Seas and coasts: marine pollution, marine habitats and species, and careful fishing.",
    15: "Nature on land: forests, soil, wildlife and habitats, and restoring them.",
    16: "Peace, justice and honest institutions: fighting corruption and crime, the rule of law, "
    "basic rights, and accountable decisions.",
    17: "Working together for sustainable development: partnerships of firms, governments and "
    "civil society, and finance, technology and know-how for developing countries.",
}
_DEPTHS = {
    1: "A general statement: a value, a hope, a risk, background, or an action without details. "
    "“We care about saving water.”",
    2: "A specific action or plan of the company, with details that someone could check. "
    "“We fitted rainwater tanks at the Ipoh plant.”",
    3: "A result of the company's with a figure that measures it, also in a row of a table. "
    "“We drew 12% less water than last year.” A year or a standard's number is no such figure.",
    4: "A measurable target of the company's with a deadline. “We will halve water use by 2030.”",
}


def sections(unit: str) -> list[Topic]:
    steps = [
        f"Each row is a {unit} from a company's report, drawn at random. Read it by itself, and "
        "work alone.",
        "In the column goals, type the number of each Sustainable Development Goal that it "
        "addresses, with semicolons between them: 7; 13. It addresses a goal when it says "
        "something on the goal's subject, whether or not it names the goal. A word in passing is "
        "not enough.",
        "A heading, a line of an index or a bare list of goals says nothing on their subjects.",
        "If it addresses no goal, type none. An empty cell means that you have not coded the row.",
        "Work from the top and skip no row, however hard. You can stop at any point.",
        "Leave the column id as it is. For remarks, add a column with a heading of your own. Save "
        "the file under your own name.",
    ]
    goals = ("The goals", [(f"{goal} {NAMES[goal]}", text) for goal, text in _GOALS.items()])
    depths = ("Depth", [(str(depth), text) for depth, text in _DEPTHS.items()])
    if is_sentence := unit == CodingUnit.SENTENCE:
        steps.insert(
            4,
            "In the column depth, type the highest level below that the sentence reaches on any "
            "of its goals. Leave it empty if there is no goal.",
        )
    numbered = [(str(number), step) for number, step in enumerate(steps, 1)]
    return [("How to code", numbered), goals, *[depths] * is_sentence]


def as_text(unit: str) -> str:
    lines = []
    for heading, entries in sections(unit):
        wrapped = (textwrap.fill(f"{a}: {b}", 90, subsequent_indent="    ") for a, b in entries)
        lines += [heading.upper(), "", *wrapped, ""]
    return "\n".join(lines)
