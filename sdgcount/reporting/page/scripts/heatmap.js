// The heat map of reports by goal, for any measure of a goal.

const heatFigure = new Figure("heat-figure");
const HEAT_MEASURES = [DENSITY, ...offered(OF_GOALS).filter(wasMeasuredByGoal)];
const HEAT_ORDERS = [["total", "All goals"], ["name", "Company"], ...GOAL_OPTIONS];
const FIRST_HEAT_PAGE = { "heat-rows": null };

/** The report's figure that sums a measure up, where there is one. */
const totalFor = ({ name }) =>
  [name, `goals_${name}`, `${name}_score`].find((total) => OF_REPORTS.has(total));

function heatRows(measure, order) {
  const total = totalFor(measure);
  const rows = view.reports.map((report) => {
    const values = EVERY_GOAL.map(({ goal }) => goalFigureOf(report, goal, measure.name));
    const added = values.reduce((running, value) => running + value, 0);
    return { report, values, total: (total && figureOf(report, total)) ?? (added || null) };
  });
  const column = EVERY_GOAL.findIndex(({ goal }) => goal === order);
  const key = (row) => (column < 0 ? row.total : row.values[column]);
  return order === "name" ? rows : rows.sort((a, b) => descending(key(a), key(b)));
}

function heatCell(report, goal, measure, value, most) {
  const figure = value === null ? "no figure" : `${measure.label} ${measure.format(value)}`;
  const doubt = report.counted && !report.usable ? ` (${report.status})` : "";
  return {
    text: cellText(value, most),
    fill: doubt ? DOUBTFUL : shadeOf(value, most),
    label: `${report.label}, ${goalTitle(goal)}: ${figure}${doubt}`,
    open: () => openGoalMeasure(report, goal.goal, measure),
  };
}

function showHeatMap() {
  const names = HEAT_MEASURES.map(({ name, label }) => [name, label]);
  const name = chosenIn(byId("heat-measure"), names);
  const measure = HEAT_MEASURES.find((one) => one.name === name);
  const all = heatRows(
    measure,
    chosenIn(byId("heat-order"), HEAT_ORDERS, "total", FIRST_HEAT_PAGE),
  );
  const { rows, extent } = pageOf(all, byId("heat-page"));
  const reports = rows.map(({ report }) => report);
  const most =
    name === "depth" ? DEPTHS.length - 1 : largest(all.map((row) => largest(row.values)));
  const isOfMentions = [DENSITY.name, "mentions"].includes(name);
  const totals = [...(isOfMentions ? [DENSITY.name, "mentions"] : [totalFor(measure)]), "words"]
    .filter(Boolean)
    .map((total) => measureColumn(total, ({ report }) => figureOf(report, total)));
  const sortBy = (order) => () => choose({ ...FIRST_HEAT_PAGE, "heat-order": order });
  const line = (row) =>
    reportRow(
      row.report,
      EVERY_GOAL.map((goal, at) => heatCell(row.report, goal, measure, row.values[at], most)),
      totals.map(([, cell]) => cell(row)),
    );
  const goalColumn = ({ goal }, at) => [
    String(goal || "N"),
    (row) => measure.format(row.values[at]),
  ];
  heatFigure.show({
    title: `${measure.label} by report and goal`,
    subtitle: joined([measure.meaning + tablesRemarkOn(measure), "Darker is more", extent], ". "),
    note: joined([
      GOAL_KEY,
      careNote(reports),
      usable(reports).length < counted(reports).length && "Grey: the panel leaves it out.",
      rows.some(({ values }) => values.includes(null)) && `${GAP} No figure.`,
    ]),
    empty: !all.length && NOTHING_COUNTED,
    ...gridContent({
      corner: { text: "Report", label: "Sort by company", open: sortBy("name") },
      heads: EVERY_GOAL.map((goal) => goalHead(goal, sortBy(goal.goal))),
      totals: totals.map(([title]) => title),
      rows: rows.map(line),
    }),
    table: {
      columns: [["Report", (row) => row.report.label], ...totals, ...EVERY_GOAL.map(goalColumn)],
      rows,
      open: (row) => goToCompany(row.report),
    },
  });
}
