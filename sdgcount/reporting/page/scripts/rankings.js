// The rankings of goals and of terms.

const NOTHING_COUNTED = "No selected report has figures.";
const TOP_TERMS = 15;
const UNUSED_TERMS_NAMED = 6;
const goalFigure = new Figure("goal-figure");
const termFigure = new Figure("term-figure");

const GOAL_OPTIONS = EVERY_GOAL.map(({ goal, label }) => [goal, label]);
const GOAL_COLUMN = ["Goal", (row) => row.label];
const [MENTIONS_COLUMN, WORDS_COLUMN, DENSITY_COLUMN] = ["mentions", "words", DENSITY.name].map(
  (name) => measureColumn(name),
);

const goalBar = (reports, row) => ({
  label: row.label,
  value: row.mentions,
  colour: row.colour,
  summary: `${goalTitle(row)}: ${some(row.mentions, "mention")}, density ${decimal(row.per_10k)}`,
  open: () => openGoal(reports, row.goal),
});

function showGoals() {
  const { reports } = view;
  const rows = rankedGoals(reports);
  const bars = rows.map((row) => goalBar(reports, row));
  goalFigure.show({
    title: "Mentions by goal",
    subtitle: `All terms of each goal together${tablesRemark()}`,
    note: "A term that serves two goals counts for each here, and once in the total.",
    empty: !counted(reports).length && NOTHING_COUNTED,
    chart: (width) => barChart(bars, width),
    table: {
      columns: [GOAL_COLUMN, MENTIONS_COLUMN, DENSITY_COLUMN],
      rows,
      open: (row) => openGoal(reports, row.goal),
    },
  });
}

/** The content of a figure that charts the first `top` of `rows`, and tabulates them all. */
function termContent(reports, rows, top) {
  const bars = rows.slice(0, top).map((row) => ({
    label: row.term,
    value: row.mentions,
    colour: goalOf(row.goal).colour,
    remark: row.goal ? `goal ${row.goal}` : "",
    summary: `${row.term}: ${some(row.mentions, "mention")}. ${goalTitle(goalOf(row.goal))}`,
    open: () => openTerm(reports, row),
  }));
  const extent = rows.length > top ? `The first ${top} of ` : "";
  return {
    subtitle: `${extent}${some(rows.length, "term")} used${tablesRemark()}`,
    empty: !rows.length && "No term of the list is used.",
    chart: (width) => barChart(bars, width),
    table: {
      columns: [
        ["Term", (row) => row.term],
        ["Goal", (row) => whole(row.goal || null)],
        MENTIONS_COLUMN,
        ...(reports.length > 1 ? [["Companies", (row) => whole(row.companies)]] : []),
        DENSITY_COLUMN,
      ],
      rows,
      open: (row) => openTerm(reports, row),
    },
  };
}

const termNames = (terms) =>
  listed(distinct(terms.map(({ term }) => `“${term}”`)), UNUSED_TERMS_NAMED);

/** An unused term is a finding and an unlisted one is not, so a search says which it met. */
function searchRemark(typed, fitting, wanted, rows) {
  if (!fitting.length) return unlistedText(typed);
  if (!wanted.length) return `Listed, but under another goal: ${termNames(fitting)}.`;
  const used = new Set(rows.map(({ id }) => id));
  const unused = wanted.filter(({ id }) => !used.has(id));
  const where = `in the selected reports${tablesRemark()}`;
  return unused.length > 0 && `Listed, but not used ${where}: ${termNames(unused)}.`;
}

function showTerms() {
  const goal = chosenIn(byId("term-goal"), [["", "All goals"], ...GOAL_OPTIONS]);
  const typed = typedIn(byId("term-search"));
  const fitting = typed ? termsFitting(typed) : [...TERMS.values()];
  const wanted = fitting.filter((term) => goal === "" || term.goal === goal);
  const ids = new Set(wanted.map(({ id }) => id));
  const rows = termTotals(view.reports).filter(({ id }) => ids.has(id));
  const content = termContent(view.reports, rows, TOP_TERMS);
  const remark = typed && searchRemark(typed, fitting, wanted, rows);
  const whyEmpty = counted(view.reports).length ? remark || content.empty : NOTHING_COUNTED;
  termFigure.show({
    ...content,
    title: joined(["Mentions by term", goal && `of goal ${goal}`, typed && `for “${typed}”`]),
    note: joined([typed && "Each term counts all its forms.", remark]),
    empty: content.empty && whyEmpty,
  });
}
