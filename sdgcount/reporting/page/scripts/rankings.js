// The rankings of goals and of terms.

const NOTHING_COUNTED = "No selected report has figures.";
const TOP_TERMS = 15;
const goalFigure = new Figure("goal-figure", "goals");
const termFigure = new Figure("term-figure", "terms");

const tablesRemark = () => (view.withoutTables ? ", without prescribed tables" : "");
const MENTIONS_COLUMN = ["Mentions", (row) => whole(row.mentions)];
const WORDS_COLUMN = ["Words", (row) => whole(row.words)];
const DENSITY_COLUMN = ["Density", (row) => decimal(row.density)];

const goalBar = (reports, row) => ({
  label: row.label,
  value: row.mentions,
  colour: row.colour,
  summary: `${goalTitle(row)}: ${some(row.mentions, "mention")}, density ${decimal(row.density)}`,
  open: () => openGoal(reports, row.goal),
});

const rankedGoals = (reports) =>
  goalTotals(reports).sort((a, b) => descending(a.mentions, b.mentions));

function showGoals() {
  const { reports } = view;
  const rows = rankedGoals(reports);
  goalFigure.show({
    title: "Mentions by goal",
    subtitle: `All terms of each goal together${tablesRemark()}`,
    note: "A term that serves two goals counts for each here, and once in the total.",
    empty: !counted(reports).length && NOTHING_COUNTED,
    chart: (width) =>
      barChart(
        rows.map((row) => goalBar(reports, row)),
        width,
      ),
    table: {
      columns: [["Goal", (row) => row.label], MENTIONS_COLUMN, DENSITY_COLUMN],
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
  const tables = view.withoutTables ? ", always with prescribed tables" : "";
  return {
    subtitle: `${extent}${some(rows.length, "term")} found${tables}`,
    empty: !rows.length && "No term found.",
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

function showTerms() {
  const goal = byId("term-goal").value;
  const typed = byId("term-search").value.trim();
  const rows = termTotals(view.reports).filter(
    (row) => (!goal || row.goal === Number(goal)) && folded(row.term).includes(folded(typed)),
  );
  const narrowed = `${Number(goal) ? ` of goal ${goal}` : ""}${typed ? ` with “${typed}”` : ""}`;
  termFigure.show({
    title: `Mentions by term${narrowed}`,
    ...termContent(view.reports, rows, TOP_TERMS),
  });
}

const GOAL_OPTIONS = EVERY_GOAL.map(({ goal, label }) => [goal, label]);
setOptions(byId("term-goal"), [["", "All goals"], ...GOAL_OPTIONS]);
byId("term-goal").onchange = byId("term-search").oninput = showTerms;
