// Figures of any set of reports, added up as `sdgcount report` does.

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

/** Of the known values. It adds (after Kahan) and rounds as pandas does, to the last digit. */
function mean(values, decimals) {
  const known = values.filter((value) => value !== null);
  if (!known.length) return null;
  let [total, lost] = [0, 0];
  for (const value of known) {
    const next = total + (value - lost);
    [total, lost] = [next, next - total - (value - lost)];
  }
  const scaled = (total / known.length) * 10 ** decimals;
  return (scaled % 1 === 0.5 ? 2 * Math.round(scaled / 2) : Math.round(scaled)) / 10 ** decimals;
}

/** The figures of `reports` together: of one goal, or without `goal` of all terms. */
function pooled(reports, goal, withoutTables = view.withoutTables) {
  const suffix = withoutTables ? OUTSIDE_TABLES : "";
  const used = counted(reports);
  const rows = goal === undefined ? used : used.map((report) => report.goals[goal]);
  const [mentions, words] = [sum(rows, `mentions${suffix}`), sum(used, `words${suffix}`)];
  return { reports: used.length, mentions, words, per_10k: density(mentions, words) };
}

const rankedGoals = (reports) =>
  EVERY_GOAL.map((goal) => ({ ...goal, ...pooled(reports, goal.goal) })).sort((a, b) =>
    descending(a.mentions, b.mentions),
  );

const termCount = ({ counts, inTables }, id) =>
  (counts.get(id) ?? 0) - ((view.withoutTables && inTables.get(id)) || 0);

/** The terms that occur, in the order of ranking.csv. */
function termTotals(reports) {
  const totals = new Map();
  for (const report of reports) {
    for (const id of report.counts.keys()) {
      const count = termCount(report, id);
      if (!count) continue;
      if (!totals.has(id)) totals.set(id, { ...TERMS.get(id), mentions: 0, companies: new Set() });
      totals.get(id).mentions += count;
      totals.get(id).companies.add(report.company);
    }
  }
  const { words } = pooled(reports);
  return [...totals.values()]
    .map((row) => ({
      ...row,
      companies: row.companies.size,
      per_10k: density(row.mentions, words),
    }))
    .sort(
      (a, b) =>
        b.mentions - a.mentions ||
        byText(a.term.toLowerCase(), b.term.toLowerCase()) ||
        (a.goal || Infinity) - (b.goal || Infinity),
    );
}

/** The numbers of the report's goals for which a measure such as `claimed` is 1. */
const goalsWith = (report, name) =>
  GOALS.map(({ goal }) => goal).filter((goal) => report.goals[goal]?.[name]);

/** Every year from the first to the last, each with its reports, which may be none. */
function byYear(reports) {
  const years = yearsOf(reports);
  return Array.from({ length: years.length && years.at(-1) - years[0] + 1 }, (_, step) => ({
    year: years[0] + step,
    members: reports.filter(({ year }) => year === years[0] + step),
  }));
}

/** The reports of companies that have figures in every year in which any company has. */
function balanced(reports) {
  const dated = usable(reports).filter(({ year }) => year);
  const [years, sizes] = [yearsOf(dated).length, new Map()];
  for (const { company } of dated) sizes.set(company, (sizes.get(company) ?? 0) + 1);
  return dated.filter(({ company }) => sizes.get(company) === years);
}
