// The heat map of reports by goal. Every cell holds its number, so colour is never the only sign.

const HEAT_ROWS = 40;
const HEAT_HEAD = 30;
const NOTED_REPORTS = 4;
const HEAT_SHADES = ["#f7fbff", "#e2eef8", "#b2d3ea", "#559ccc", "#0c4170"];
const heatFigure = new Figure("heat-figure", "companies-by-goal");

function heatRows(measure) {
  const order = byId("heat-order").value;
  const rows = view.reports.map((report) => ({
    report,
    ...pooled([report]),
    cells: EVERY_GOAL.map(({ goal }) => pooled([report], goal)),
  }));
  const column = EVERY_GOAL.findIndex(({ goal }) => String(goal) === order);
  const key = (row) => (row.cells[column] ?? row)[measure];
  return order === "name" ? rows : rows.sort((a, b) => descending(key(a), key(b)));
}

/** Short enough for a cell. A small density must not look like none. */
function cellText(value) {
  if (value === null) return GAP;
  if (value > 0 && value < 1) return "&lt;1";
  return value < 1e4 ? value.toFixed(0) : `${Math.round(value / 1e3)}k`;
}

function cellSummary(report, goal, { mentions, density }) {
  const figures = `${some(mentions, "mention")}, density ${decimal(density)}`;
  return `${report.label}, ${goalTitle(goal)}: ${mentions === null ? "no figure" : figures}`;
}

/** Bars stand in for Plotly's heat map, which would be a bitmap inside a saved SVG. */
function tiles(places, colours, height) {
  return {
    type: "bar",
    orientation: "h",
    x: places.map(() => 1),
    base: places.map(([column]) => column),
    y: places.map(([, row]) => row),
    width: height,
    marker: { color: colours, line: { color: "#fff", width: 1 } },
  };
}

function heatChart(rows, measure, most, available) {
  const width = Math.max(available, PRINT_WIDTH);
  const isTight = width < 900;
  const [rowHeight, size, totalWidth] = isTight ? [printing ? 17 : 21, 10, 50] : [23, 11, 66];
  const totals = [DENSITY_COLUMN, MENTIONS_COLUMN, WORDS_COLUMN];
  const widest = largest(rows.map(({ report }) => textWidth(report.label)));
  const left = Math.min(widest, width * 0.23) + 12;
  const right = totals.length * totalWidth + 2;
  const columns = EVERY_GOAL.length;
  const cellWidth = (width - left - right) / columns;
  const height = rows.length * rowHeight;

  const layout = bareLayout(width, HEAT_HEAD + height, { l: left, r: 0 });
  const head = HEAT_HEAD / rowHeight;
  const names = rows.map(({ report }) => fitted(report.company, left - 11, report.ending));
  layout.barmode = "overlay";
  layout.xaxis = bareAxis([0, (width - left) / cellWidth]);
  layout.yaxis = { ...rowAxis(names), range: [rows.length - 0.5, -0.5 - head] };

  const places = rows.flatMap((_, row) => EVERY_GOAL.map((_, column) => [column, row]));
  const values = rows.flatMap(({ cells }) => cells.map((cell) => cell[measure]));
  // The square root keeps the many small values apart from one another.
  const shades = values.map((value) =>
    value ? shadeAt(HEAT_SHADES, Math.sqrt(value / most)) : "#ffffff",
  );
  const heads = EVERY_GOAL.map((_, column) => [column, -0.6 - head / 2]);
  const colours = EVERY_GOAL.map(({ colour }) => colour);
  const centred = (spots, text, textfont) =>
    textTrace(
      spots.map(([x]) => x + 0.5),
      spots.map(([, y]) => y),
      text,
      { textfont },
    );
  const totalTrace = ([title, cell], at) => {
    const y = [heads[0][1], ...rows.map((_, row) => row)];
    const x = y.map(() => columns + ((at + 1) * totalWidth) / cellWidth);
    const text = [`<b>${title}</b>`, ...rows.map(cell)];
    return textTrace(x, y, text, { textposition: "middle left", textfont: { size } });
  };
  const data = [
    tiles(places, shades, 1),
    tiles(heads, colours, head - 0.2),
    centred(places, values.map(cellText), {
      size,
      color: shades.map((shade, at) => (values[at] ? inkOn(shade) : "#6f7a87")),
    }),
    centred(
      heads,
      EVERY_GOAL.map(({ goal }) => `<b>${goal || "N"}</b>`),
      { color: colours.map(inkOn) },
    ),
    ...totals.map(totalTrace),
  ];

  const box = (column, top, tall) =>
    column < 0 ? [0, top, left, tall] : [left + column * cellWidth, top, cellWidth, tall];
  const sorter = (value, name, column) => ({
    box: box(column, 0, HEAT_HEAD),
    label: `Sort by ${name}`,
    open: () => sortHeatMap(value),
  });
  const targets = [
    sorter("name", "company", -1),
    ...EVERY_GOAL.map((goal, column) => sorter(goal.goal, goalTitle(goal), column)),
    ...rows.flatMap(({ report, cells }, row) => {
      const inRow = (column) => box(column, HEAT_HEAD + row * rowHeight, rowHeight);
      const status = report.flagged ? ` (${report.status})` : "";
      const cell = (goal, column) => ({
        box: inRow(column),
        label: cellSummary(report, goal, cells[column]),
        open: () => (report.counted ? openGoal([report], goal.goal) : goToCompany(report)),
      });
      return [
        { box: inRow(-1), label: report.label + status, open: () => goToCompany(report) },
        ...EVERY_GOAL.map(cell),
      ];
    }),
  ];
  return { data, layout, targets, targetsPerRow: columns + 1 };
}

/** The zeros of a report in another language must not pass for silence, so the note says why. */
function careNote(reports) {
  const flagged = reports.filter((report) => report.flagged);
  const reasons = flagged
    .slice(0, NOTED_REPORTS)
    .map(({ company, year, status }) => `${company}${year ? ` ${year}` : ""} (${status})`);
  const more = flagged.length - reasons.length;
  return (
    flagged.length && `${MARK} Take care: ${reasons.join(", ")}${more ? ` and ${more} more` : ""}.`
  );
}

function showHeatMap() {
  const measure = byId("heat-measure").value;
  const all = heatRows(measure);
  const pages = Array.from({ length: Math.ceil(all.length / HEAT_ROWS) }, (_, page) => {
    const first = page * HEAT_ROWS;
    return [first, `${whole(first + 1)} to ${whole(Math.min(first + HEAT_ROWS, all.length))}`];
  });
  setOptions(byId("heat-page"), pages);
  byId("heat-paging").hidden = pages.length < 2;
  const first = Number(byId("heat-page").value);
  const rows = all.slice(first, first + HEAT_ROWS);
  const most = largest(all.flatMap(({ cells }) => cells.map((cell) => cell[measure])));
  const [unit, format] =
    measure === "density" ? ["Mentions per 10,000 words", decimal] : ["Mentions", whole];
  const extent =
    pages.length > 1 ? `. Rows ${pages[first / HEAT_ROWS][1]} of ${whole(all.length)}` : "";
  const goalColumn = ({ goal, name }, at) => [
    goal ? `Goal ${goal}` : name,
    (row) => format(row.cells[at][measure]),
  ];
  heatFigure.show({
    title: "Reports by goal",
    subtitle: `${unit}${tablesRemark()}. Darker is more${extent}`,
    note: [
      `${EVERY_GOAL.map(({ goal, name }) => `${goal || "N"} ${name}`.replaceAll(" ", "\u00a0")).join("\u00a0· ")}.`,
      careNote(rows.map(({ report }) => report)),
      rows.some(({ cells }) => cells.some((cell) => cell[measure] === null)) && `${GAP} No figure.`,
    ]
      .filter(Boolean)
      .join(" "),
    empty: !all.length && NOTHING_COUNTED,
    chart: (width) => heatChart(rows, measure, most, width),
    table: {
      columns: [
        ["Report", (row) => row.report.label],
        DENSITY_COLUMN,
        MENTIONS_COLUMN,
        WORDS_COLUMN,
        ...EVERY_GOAL.map(goalColumn),
      ],
      rows,
      open: (row) => goToCompany(row.report),
    },
  });
}

function sortHeatMap(order) {
  byId("heat-order").value = order;
  byId("heat-page").selectedIndex = 0;
  showHeatMap();
}

setOptions(byId("heat-order"), [["total", "All goals"], ["name", "Company"], ...GOAL_OPTIONS]);
byId("heat-order").onchange = ({ target }) => sortHeatMap(target.value);
byId("heat-measure").onchange = byId("heat-page").onchange = showHeatMap;
