// The study's rows. null is unknown, and never zero.

const DATA = JSON.parse(byId("data").textContent);

const GOALS = DATA.goals.map((goal) => ({ ...goal, label: `${goal.goal} ${goal.name}` }));
const NO_GOAL = { goal: 0, name: DATA.noGoal, label: DATA.noGoal, colour: "#7b8794" };
const goalOf = (number) => GOALS[number - 1] ?? NO_GOAL;
const goalTitle = ({ goal, name }) => (goal ? `Goal ${goal}: ${name}` : name);

const TERMS = new Map(DATA.terms.map((term) => [term.id, { ...term, goal: term.goal ?? 0 }]));
const HAS_GOALLESS = DATA.counts.id.some((id) => !TERMS.get(id).goal);
const EVERY_GOAL = HAS_GOALLESS ? [...GOALS, NO_GOAL] : GOALS;

/** A record for each row of a table that is given as a list for each column. */
function recordsOf(columns) {
  const names = Object.keys(columns);
  return columns[names[0]].map((_, at) => {
    const row = {};
    for (const name of names) row[name] = columns[name][at];
    return row;
  });
}

const REPORTS = recordsOf(DATA.reports).map((row, id) => {
  const year = row.year ? ` ${row.year}` : "";
  const ending = year + (row.status === "ok" ? "" : ` ${MARK}`);
  return {
    ...row,
    ...DATA.sources[id],
    id,
    ending,
    name: row.company + year,
    label: row.company + ending,
    counted: row.mentions !== null,
    flagged: row.status !== "ok",
    evidence: DATA.evidence.reports[id],
    inTables: new Map(DATA.evidence.reports[id]?.inTables),
    goals: [],
    counts: new Map(),
  };
});

for (const row of recordsOf(DATA.goalRows)) {
  // A folder of format 1 has no such column, but the two from which it follows.
  if (row.addressed !== null) row.unsupported ??= row.addressed ? 0 : row.claimed;
  REPORTS[row.report].goals[row.goal] = row;
}

for (const report of REPORTS.filter(({ counted }) => counted)) {
  const verdicts = report.goals.slice(1).map(({ unsupported }) => unsupported);
  if (!verdicts.includes(null)) report.goals_unsupported ??= verdicts.filter(Boolean).length;
  // goals.csv has no row for the terms without a goal.
  report.goals[0] = { mentions: 0, mentions_excl_tables: 0 };
}

DATA.counts.report.forEach((report, at) => {
  const [id, count] = [DATA.counts.id[at], DATA.counts.count[at]];
  const { counts, goals, inTables } = REPORTS[report];
  counts.set(id, count);
  if (TERMS.get(id).goal) return;
  goals[0].mentions += count;
  goals[0].mentions_excl_tables += count - (inTables.get(id) ?? 0);
});

/** What the reader has chosen in the filter bar. */
const view = { reports: REPORTS, withoutTables: false, choices: [] };

const counted = (reports) => reports.filter((report) => report.counted);
/** Those with figures in the panel, which alone may enter a trend. */
const usable = (reports) => reports.filter((report) => report.usable);
const distinct = (values) => [...new Set(values)];
const companiesOf = (reports) => distinct(reports.map(({ company }) => company));
const yearsOf = (reports) =>
  distinct(reports.map(({ year }) => year))
    .filter(Boolean)
    .sort();

const COMPANIES = companiesOf(REPORTS);
const YEARS = yearsOf(REPORTS);
const HAS_TRENDS = YEARS.length > 1;
const HAS_TABLES = REPORTS.some((report) => report.table_pages);

const statusText = ({ status, message }) => (message ? `${status}: ${message}` : status);
const withStatus = ({ name, flagged, status }) => (flagged ? `${name} (${status})` : name);
const NOTED_REPORTS = 4;

/** The key to the mark, so that the zeros of a report in another language do not pass for silence. */
function careNote(reports) {
  const reasons = reports.filter((report) => report.flagged).map(withStatus);
  return reasons.length > 0 && `${MARK} Take care with ${listed(reasons, NOTED_REPORTS)}.`;
}
