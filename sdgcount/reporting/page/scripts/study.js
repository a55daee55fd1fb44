// The study's rows, and their totals over any set of reports. null is unknown, and never zero.

const DATA = JSON.parse(byId("data").textContent);
const REFERENCE = -1;

const GOALS = DATA.goals.map((goal) => ({ ...goal, label: `${goal.goal} ${goal.name}` }));
const NO_GOAL = { goal: 0, name: DATA.noGoal, label: DATA.noGoal, colour: "#7b8794" };
const goalOf = (number) => GOALS[number - 1] ?? NO_GOAL;
const goalTitle = ({ goal, name }) => (goal ? `Goal ${goal}: ${name}` : name);

const TERMS = new Map(DATA.terms.map((term) => [term.id, { ...term, goal: term.goal ?? 0 }]));
const HAS_GOALLESS = DATA.terms.some((term) => term.goal === null);
const EVERY_GOAL = HAS_GOALLESS ? [...GOALS, NO_GOAL] : GOALS;

const REPORTS = DATA.reports.map((row, id) => {
  const ending = `${row.year ? ` ${row.year}` : ""}${row.status === "ok" ? "" : ` ${MARK}`}`;
  return {
    ...row,
    id,
    ending,
    label: row.company + ending,
    counted: row.mentions !== null,
    flagged: row.status !== "ok",
    evidence: DATA.evidence.reports[id],
    goals: [],
    counts: new Map(),
  };
});

DATA.goalRows.report.forEach((report, at) => {
  const row = {};
  for (const name in DATA.goalRows) row[name] = DATA.goalRows[name][at];
  REPORTS[report].goals[row.goal] = row;
});

DATA.counts.report.forEach((report, at) => {
  const [id, count] = [DATA.counts.id[at], DATA.counts.count[at]];
  const { counts, goals } = REPORTS[report];
  counts.set(id, count);
  // goals.csv has no row for the terms without a goal.
  if (!TERMS.get(id).goal) (goals[0] ??= { mentions: 0 }).mentions += count;
});

/** What the reader has chosen in the filter bar. */
const view = { reports: REPORTS, withoutTables: false, description: "" };

const counted = (reports) => reports.filter((report) => report.counted);
const distinct = (values) => [...new Set(values)];
const yearsOf = (reports) =>
  distinct(reports.map(({ year }) => year))
    .filter(Boolean)
    .sort();
const largest = (values) => values.reduce((most, value) => Math.max(most, value ?? 0), 0);
const descending = (a, b) => (b ?? -1) - (a ?? -1);

function sum(rows, name) {
  let total = null;
  for (const row of rows) if (row[name] !== null) total += row[name];
  return total;
}

/** Mentions per 10,000 words, rounded as in the CSV files: an exact half goes to the even digit. */
function density(mentions, words) {
  if (mentions === null || !words) return null;
  const exact = (10000 * mentions) / words;
  const isHalf = (exact * 8) % 2 === 1;
  return isHalf ? (2 * Math.round(exact * 50)) / 100 : Number(exact.toFixed(2));
}

/** The figures of `reports` together: of one goal, or without `goal` of all terms. */
function pooled(reports, goal, withoutTables = view.withoutTables) {
  const suffix = withoutTables ? "_excl_tables" : "";
  const used = counted(reports);
  const rows = goal === undefined ? used : used.map((one) => one.goals[goal] ?? { mentions: 0 });
  const mentions = goal === 0 && withoutTables ? null : sum(rows, `mentions${suffix}`);
  const words = sum(used, `words${suffix}`);
  return { reports: used.length, mentions, words, density: density(mentions, words) };
}

function goalTotals(reports) {
  const used = counted(reports);
  const claimsKnown = used.every((report) => report.goals_claimed !== null);
  return EVERY_GOAL.map((goal) => {
    const rows = goal.goal ? used.map((report) => report.goals[goal.goal]) : [];
    return {
      ...goal,
      ...pooled(used, goal.goal),
      passages: sum(rows, "passages"),
      addressed: sum(rows, "addressed"),
      claimed: claimsKnown ? sum(rows, "claimed") : null,
    };
  });
}

/** The terms that occur, in the order of ranking.csv. They always include prescribed tables. */
function termTotals(reports) {
  const totals = new Map();
  for (const report of reports) {
    for (const [id, count] of report.counts) {
      if (!totals.has(id)) totals.set(id, { ...TERMS.get(id), mentions: 0, companies: new Set() });
      totals.get(id).mentions += count;
      totals.get(id).companies.add(report.company);
    }
  }
  const words = sum(reports, "words");
  return [...totals.values()]
    .map((row) => ({
      ...row,
      companies: row.companies.size,
      density: density(row.mentions, words),
    }))
    .sort(
      (a, b) =>
        b.mentions - a.mentions ||
        byText(a.term.toLowerCase(), b.term.toLowerCase()) ||
        (a.goal || Infinity) - (b.goal || Infinity),
    );
}

/** Every year from the first to the last, each with its reports, which may be none. */
function byYear(reports) {
  const years = yearsOf(reports);
  return Array.from({ length: years.length && years.at(-1) - years[0] + 1 }, (_, step) => ({
    year: years[0] + step,
    members: reports.filter(({ year }) => year === years[0] + step),
  }));
}
