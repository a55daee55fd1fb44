// Charts of figures year by year.

const PANEL = { narrowest: 150, height: 84, title: 34, axis: 32, gutter: 26 };
const STEEP = 0.1;
const YEAR_COLUMN = ["Year", (row) => String(row.year)];
const TOO_FEW_YEARS = "The selected reports do not cover two years.";

/** The years of the selection, as `sdgcount report --by year` has them. */
const trendYears = () =>
  byYear(view.reports).map(({ year, members }) => ({
    year,
    members: usable(members),
    flagged: members.some((report) => report.flagged),
  }));

function leftOutNote() {
  const lost = counted(view.reports).filter((report) => report.year && !report.usable);
  const undated = view.reports.filter(({ year }) => !year).length;
  return joined([
    lost.length && `Left out, as in the panel: ${listed(lost.map(withStatus), NOTED_REPORTS)}.`,
    undated && `Leaves out ${some(undated, "report")} without a year.`,
  ]);
}

const yearsNote = (years) =>
  joined([
    years.some(({ flagged }) => flagged) && `${MARK} The year has a report to treat with care.`,
    leftOutNote(),
  ]);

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

const valueAxis = (most, more) =>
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

/** One line, or two: each has a `name` and `values`. Each year says how many `reports` it has. */
function yearChart(years, [first, second], format, width) {
  const most = largest([...first.values, ...(second?.values ?? [])]);
  const layout = bareLayout(width, 290, { l: 48, r: 24, t: second ? 30 : 12, b: 44 });
  const isTight = (width - 72) / years.length < 76;
  const size = (reports) =>
    isTight ? `n=${reports}` : reports ? some(reports, "report") : "no data";
  const label = ({ year, reports, flagged }) =>
    `<b>${year}</b><br>${size(reports)}${flagged ? ` ${MARK}` : ""}`;
  layout.xaxis = yearAxis(years, width - 72, 38, label);
  layout.yaxis = valueAxis(most, { showticklabels: true, nticks: 6 });
  const hasRoom = width / years.length > (second ? 80 : 52);
  const line = ({ name, values }, others, color, style) =>
    lineTrace(years, values, color, {
      name,
      mode: hasRoom ? "lines+markers+text" : "lines+markers",
      text: values.map((value, at) => (style && value === others[at] ? "" : format(value))),
      textfont: { color },
      textposition: values.map((value, at) => clearOfLine(values, at, value >= others[at], most)),
      ...style,
    });
  const data = [line(first, (second ?? first).values, ACCENT)];
  if (!second) return { data, layout };
  data.push(
    line(second, first.values, CONTRAST, {
      line: { color: CONTRAST, width: 2, dash: "dot" },
      marker: { color: CONTRAST, size: 9, symbol: "diamond-open" },
    }),
  );
  const key = [
    ["●", first.name, ACCENT],
    ["◇", second.name, CONTRAST],
  ];
  return { data, layout: { ...layout, annotations: [keyOnTop(key)] } };
}

/** A small chart for each goal of `series`, all on one scale. */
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
    layout[`yaxis${id}`] = valueAxis(most, {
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
