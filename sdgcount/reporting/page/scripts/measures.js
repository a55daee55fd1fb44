// The measures, under the names that workspace/measures.py gives them, and their values.

const OUTSIDE_TABLES = "_excl_tables";

const described = (measures) =>
  new Map(measures.map((one) => [one.name, { ...one, format: withDecimals(one.decimals) }]));
const OF_REPORTS = described(DATA.measures.report);
const OF_GOALS = described(DATA.measures.goal);
const DENSITY = OF_REPORTS.get("per_10k");
const labelOf = (name) => (OF_REPORTS.get(name) ?? OF_GOALS.get(name)).label;

/** Without those that the switch for prescribed tables puts in the place of another. */
const offered = (measures) =>
  [...measures.values()].filter((m) => !m.name.endsWith(OUTSIDE_TABLES));
const wasMeasured = ({ name }) => REPORTS.some((report) => report[name] !== null);
const wasMeasuredByGoal = ({ name }) => DATA.goalRows[name].some((value) => value !== null);
const tablesRemark = () => (view.withoutTables ? ", without prescribed tables" : "");

/** Sentences are judged outside prescribed tables in any case. These never are. */
const WITH_TABLES = new Set(
  ["passages", "addressed", "claimed", "unsupported", "references", "mentions_sdgs"].flatMap(
    (name) => [name, `goals_${name}`],
  ),
);
const TABLES_STAY = "Passages, and goals claimed and addressed, still include prescribed tables.";

/** What the switch does to a measure, as the end of a subtitle. */
function tablesRemarkOn({ name }) {
  if (OF_REPORTS.has(name + OUTSIDE_TABLES)) return tablesRemark();
  return view.withoutTables && WITH_TABLES.has(name) ? ", still with prescribed tables" : "";
}

/** A figure of a report or of one of its goals, as the switch has it. */
function figureOf(row, name) {
  const outside = name + OUTSIDE_TABLES;
  return row?.[view.withoutTables && row && outside in row ? outside : name] ?? null;
}

const goalFigureOf = (report, goal, name) =>
  name === DENSITY.name
    ? density(figureOf(report.goals[goal], "mentions"), figureOf(report, "words"))
    : figureOf(report.goals[goal], name);

/** A column for `dataTable`, of rows that hold the measure under its name unless `read` is given. */
function measureColumn(name, read = (row) => row[name]) {
  const { label, format } = OF_REPORTS.get(name) ?? OF_GOALS.get(name);
  return [label, (row) => format(read(row) ?? null)];
}

const DEPTHS = ["nothing", "general", "specific", "quantified result", "dated target"];
const STANCES = ["general", "done", "planned"];
