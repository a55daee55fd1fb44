// Density year by year: in all, and for each goal on one scale.

const HAS_TRENDS = yearsOf(REPORTS).length > 1;
const HAS_TABLES = REPORTS.some((report) => report.table_pages);
const PANEL = { narrowest: 150, height: 84, title: 34, axis: 32, gutter: 26 };
const STEEP = 0.1;
const yearFigure = new Figure("year-figure", "years");
const goalYearFigure = new Figure("goal-year-figure", "goals-by-year");

const YEAR_COLUMN = ["Year", (row) => String(row.year)];

/** A null breaks the line, and the markers keep a year between two gaps in sight. */
const lineTrace = (years, y, color, more = {}) => ({
  type: "scatter",
  mode: "lines+markers",
  x: years.map(({ year }) => year),
  y,
  cliponaxis: false,
  line: { color, width: 2 },
  marker: { color, size: 6 },
  ...more,
});

/** As many of the years as have room for a label of `labelWidth`. */
function yearAxis(years, width, labelWidth, label = ({ year }) => String(year)) {
  const step = Math.ceil((years.length * labelWidth) / width);
  const named = years.filter((_, at) => (years.length - 1 - at) % step === 0);
  return bareAxis([years[0].year - 0.4, years.at(-1).year + 0.4], {
    showticklabels: true,
    tickangle: 0,
    tickvals: named.map(({ year }) => year),
    ticktext: named.map(label),
  });
}

const densityAxis = (most, more) =>
  bareAxis([0, 1.15 * most || 1], {
    showgrid: true,
    zeroline: true,
    zerolinecolor: MUTED,
    ...more,
  });

/** Where a point's number stands: above or below it, and away from a steep line on that side. */
function clearOfLine(values, at, isAbove, most) {
  const isInTheWay = (other = null) =>
    other !== null && (isAbove ? 1 : -1) * (other - values[at]) > STEEP * most;
  const [before, after] = [values[at - 1], values[at + 1]].map((other) => isInTheWay(other));
  return `${isAbove ? "top" : "bottom"} ${before === after ? "center" : before ? "right" : "left"}`;
}

function yearChart(rows, width) {
  const all = rows.map((row) => row.density);
  const outside = rows.map((row) => row.outside.density);
  const most = largest([...all, ...outside]);
  const layout = bareLayout(width, 290, { l: 48, r: 24, t: HAS_TABLES ? 30 : 12, b: 44 });
  const label = ({ year, reports, flagged }) =>
    `<b>${year}</b><br>${reports ? some(reports, "report") : "no data"}${flagged ? ` ${MARK}` : ""}`;
  layout.xaxis = yearAxis(rows, width - 72, 60, label);
  layout.yaxis = densityAxis(most, { showticklabels: true, nticks: 6 });
  const hasRoom = width / rows.length > 80;
  const numbered = (values, others, color, winsTies) => ({
    mode: hasRoom ? "lines+markers+text" : "lines+markers",
    text: values.map((value, at) => (winsTies || value !== others[at] ? decimal(value) : "")),
    textfont: { color },
    textposition: values.map((value, at) => clearOfLine(values, at, value >= others[at], most)),
  });
  const data = [
    lineTrace(rows, all, ACCENT, { name: "All pages", ...numbered(all, outside, ACCENT, true) }),
    lineTrace(rows, outside, CONTRAST, {
      name: "Without prescribed tables",
      line: { color: CONTRAST, width: 2, dash: "dot" },
      marker: { color: CONTRAST, size: 9, symbol: "diamond-open" },
      ...numbered(outside, all, CONTRAST, false),
    }),
  ];
  if (!HAS_TABLES) return { data: data.slice(0, 1), layout };
  layout.annotations = [
    keyOnTop([
      ["●", data[0].name, ACCENT],
      ["◇", data[1].name, CONTRAST],
    ]),
  ];
  return { data, layout };
}

function goalYearChart(years, series, width) {
  const left = 40;
  const inner = width - left;
  const columns = Math.max(2, Math.min(6, Math.floor(inner / PANEL.narrowest)));
  const [step, pitch] = [inner / columns, PANEL.title + PANEL.height + PANEL.axis];
  const height = Math.ceil(series.length / columns) * pitch;
  const layout = { ...bareLayout(width, height, { l: left }), annotations: [] };
  const most = largest(series.flatMap(({ densities }) => densities));
  const targets = [];
  const data = series.map((goal, at) => {
    const [x, y] = [(at % columns) * step, Math.floor(at / columns) * pitch];
    const id = at ? at + 1 : "";
    layout[`xaxis${id}`] = {
      ...yearAxis(years, step - PANEL.gutter, 44),
      anchor: `y${id}`,
      domain: [x / inner, (x + step - PANEL.gutter) / inner],
    };
    layout[`yaxis${id}`] = densityAxis(most, {
      anchor: `x${id}`,
      domain: [1 - (y + pitch - PANEL.axis) / height, 1 - (y + PANEL.title) / height],
      showticklabels: x === 0,
      nticks: 4,
    });
    const [first, ...rest] = wrapped(goal.label, step - 8);
    layout.annotations.push({
      text: rest.length ? `${first}<br>${fitted(rest.join(" "), step - 8)}` : first,
      align: "left",
      showarrow: false,
      xref: "paper",
      x: x / inner,
      xanchor: "left",
      yref: "paper",
      y: 1 - y / height,
      yanchor: "top",
    });
    const figures = years.map(({ year }, place) => `${year}: ${decimal(goal.densities[place])}`);
    targets.push({
      box: [left + x - 4, y, step - 8, pitch - 4],
      label: `${goalTitle(goal)}. ${figures.join(", ")}`,
      open: () =>
        openGoal(
          years.flatMap(({ members }) => members),
          goal.goal,
        ),
    });
    return lineTrace(years, goal.densities, goal.colour, { xaxis: `x${id}`, yaxis: `y${id}` });
  });
  return { data, layout, targets, targetsPerRow: columns };
}

function showTrends() {
  if (!HAS_TRENDS) return;
  const years = byYear(view.reports);
  const empty = years.length < 2 && "The selected reports do not cover two years.";
  const undated = view.reports.filter(({ year }) => !year).length;
  const rows = years.map(({ year, members }) => ({
    year,
    ...pooled(members, undefined, false),
    outside: pooled(members, undefined, true),
    flagged: members.some((report) => report.flagged),
  }));
  const outsideColumns = [
    ["Mentions without tables", (row) => whole(row.outside.mentions)],
    ["Density without tables", (row) => decimal(row.outside.density)],
  ];
  yearFigure.show({
    title: "Density by year",
    subtitle: "Mentions per 10,000 words, all terms together",
    note: [
      rows.some((row) => row.flagged) && `${MARK} The year has a report to treat with care.`,
      undated && `Leaves out ${some(undated, "report")} without a year.`,
    ]
      .filter(Boolean)
      .join(" "),
    empty,
    chart: (width) => yearChart(rows, width),
    table: {
      columns: [
        YEAR_COLUMN,
        ["Reports", (row) => whole(row.reports || null)],
        MENTIONS_COLUMN,
        WORDS_COLUMN,
        DENSITY_COLUMN,
        ...(HAS_TABLES ? outsideColumns : []),
      ],
      rows,
    },
  });

  const series = EVERY_GOAL.map((goal) => ({
    ...goal,
    densities: years.map(({ members }) => pooled(members, goal.goal).density),
  }));
  const yearColumn = ({ year }, at) => [String(year), (row) => decimal(row.densities[at])];
  goalYearFigure.node.hidden = Boolean(empty);
  goalYearFigure.show({
    title: "Density by goal and year",
    subtitle: `Mentions per 10,000 words${tablesRemark()}, every goal on the same scale`,
    empty,
    chart: (width) => goalYearChart(years, series, width),
    table: { columns: [["Goal", (row) => row.label], ...years.map(yearColumn)], rows: series },
  });
}

byId("trends").hidden = document.querySelector('nav [href="#trends"]').hidden = !HAS_TRENDS;
