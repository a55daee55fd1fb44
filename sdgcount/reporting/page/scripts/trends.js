// Density year by year: in all, and for each goal on one scale.

const yearFigure = new Figure("year-figure");
const goalYearFigure = new Figure("goal-year-figure");

function showDensityByYear(years, empty) {
  const rows = years.map((year) => ({
    ...year,
    ...pooled(year.members, undefined, false),
    outside: pooled(year.members, undefined, true),
  }));
  const outside = (name) => measureColumn(name + OUTSIDE_TABLES, (row) => row.outside[name]);
  const lines = [
    { name: DENSITY.label, values: rows.map((row) => row.per_10k) },
    {
      name: labelOf(DENSITY.name + OUTSIDE_TABLES),
      values: rows.map((row) => row.outside.per_10k),
    },
  ];
  yearFigure.show({
    title: `${DENSITY.label} by year`,
    subtitle: `${DENSITY.meaning}, all terms together`,
    note: yearsNote(years),
    empty,
    chart: (width) => yearChart(rows, lines.slice(0, HAS_TABLES ? 2 : 1), decimal, width),
    table: {
      columns: [
        YEAR_COLUMN,
        ["Reports", (row) => whole(row.reports || null)],
        MENTIONS_COLUMN,
        WORDS_COLUMN,
        DENSITY_COLUMN,
        ...(HAS_TABLES ? ["mentions", DENSITY.name].map(outside) : []),
      ],
      rows,
    },
  });
}

function showGoalsByYear(years, empty) {
  const series = EVERY_GOAL.map((goal) => ({
    ...goal,
    densities: years.map(({ members }) => pooled(members, goal.goal).per_10k),
  }));
  const yearColumn = ({ year }, at) => [String(year), (row) => decimal(row.densities[at])];
  goalYearFigure.node.hidden = Boolean(empty);
  goalYearFigure.show({
    title: `${DENSITY.label} by goal and year`,
    subtitle: `${DENSITY.meaning}${tablesRemark()}, every goal on the same scale`,
    note: leftOutNote(),
    empty,
    chart: (width) => goalYearChart(years, series, width),
    table: { columns: [GOAL_COLUMN, ...years.map(yearColumn)], rows: series },
  });
}

function showTrends() {
  if (!HAS_TRENDS) return;
  const years = trendYears();
  const empty = years.length < 2 && TOO_FEW_YEARS;
  showDensityByYear(years, empty);
  showGoalsByYear(years, empty);
}

byId("trends").hidden = document.querySelector('nav [data-section="trends"]').hidden = !HAS_TRENDS;
