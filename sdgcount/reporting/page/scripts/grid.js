// Grids of coloured cells. On the page a grid is a table, whose heads and names can stay in sight;
// it is saved as a chart. Every cell holds its figure, so colour is never the only sign.
//
// A grid has a `corner` and `heads` ({ text, label, fill, open }), the titles of its `totals`, and
// `rows`, each with a `name`, an `ending`, a spoken `label`, `open`, `cells` and `totals`.

const GRID_ROWS = 40;
const SHADES = ["#f7fbff", "#e2eef8", "#b2d3ea", "#559ccc", "#0c4170"];
const BLANK = "#ffffff";
const DOUBTFUL = "#e6e8eb";

const inkOf = ({ fill = BLANK }) => (fill === BLANK ? "#6f7a87" : inkOn(fill));

/** Short enough for a cell. A small figure must not look like none. */
function cellText(value, most) {
  if (value === null) return GAP;
  if (most <= 1 && !Number.isInteger(most)) return value.toFixed(2);
  if (value > 0 && value < 1) return most <= 1 ? value.toFixed(2) : "<1";
  return value < 1e4 ? value.toFixed(0) : `${Math.round(value / 1e3)}k`;
}

/** For counts, the square root keeps the many small values apart from one another. */
function shadeOf(value, most) {
  if (!value) return BLANK;
  return shadeAt(SHADES, most < DEPTHS.length ? value / most : Math.sqrt(value / most));
}

/** The rows that `select` picks of a long grid, and how a subtitle says so. */
function pageOf(all, select) {
  const pages = Array.from({ length: Math.ceil(all.length / GRID_ROWS) }, (_, page) => {
    const first = page * GRID_ROWS + 1;
    return [first, `${whole(first)} to ${whole(Math.min(first + GRID_ROWS - 1, all.length))}`];
  });
  const first = chosenIn(select, pages) ?? 1;
  select.parentNode.hidden = pages.length < 2;
  const extent =
    pages.length > 1 && `Rows ${select.selectedOptions[0].text} of ${whole(all.length)}`;
  return { rows: all.slice(first - 1, first - 1 + GRID_ROWS), extent };
}

const GOAL_KEY = `${EVERY_GOAL.map(({ goal, name }) =>
  `${goal || "N"} ${name}`.replaceAll(" ", NO_BREAK),
).join(`${NO_BREAK}· `)}.`;

const goalHead = (goal, open) => ({
  text: String(goal.goal || "N"),
  label: `Sort by ${goalTitle(goal)}`,
  fill: goal.colour,
  open,
});

const reportRow = (report, cells, totals) => ({
  name: report.company,
  ending: report.ending,
  label: report.flagged ? `${report.label} (${report.status})` : report.label,
  open: () => goToCompany(report),
  cells,
  totals,
});

function gridTable({ corner, heads, totals, rows }) {
  const buttons = [];
  const cell = (tag, attributes, { label, open, fill }, ...content) => {
    const style = fill ? { style: `background:${fill};color:${inkOf({ fill })}` } : {};
    buttons.push(button("", open, { title: label, "aria-label": label, ...style }));
    buttons.at(-1).append(...content);
    return element(tag, attributes, buttons.at(-1));
  };
  // Chromium leaves out the buttons of a head that it repeats on a further sheet.
  const onPaper = ({ text, fill = BLANK }) => ({
    scope: "col",
    "data-text": text,
    style: `--fill:${fill};--on-fill:${inkOn(fill)}`,
  });
  const total = (tag) => (text) => element(tag, { class: "total" }, text);
  const top = [corner, ...heads].map((head) => cell("th", onPaper(head), head, head.text));
  const line = (row) => {
    const name = [element("span", {}, row.name), row.ending.replaceAll(" ", NO_BREAK)];
    return element(
      "tr",
      {},
      cell("th", { scope: "row" }, row, ...name),
      ...row.cells.map((one) => cell("td", {}, one, one.text)),
      ...row.totals.map(total("td")),
    );
  };
  const narrowest = Math.max(26, 10 * largest(heads.map(({ text }) => text.length)));
  const table = element(
    "table",
    { style: `--cells:${heads.length * narrowest}px;--totals:${totals.length}` },
    element("thead", {}, element("tr", {}, ...top, ...totals.map(total("th")))),
    element("tbody", {}, ...rows.map(line)),
  );
  arrowKeys(buttons, heads.length + 1);
  return table;
}

/** Bars stand in for Plotly's heat map, which would be a bitmap inside a saved SVG. */
function gridChart({ heads, totals, rows }, width) {
  const rowHeight = 22;
  const widest = largest(rows.map(({ name, ending }) => textWidth(name + ending)));
  const left = Math.min(widest, width * 0.26) + 12;
  const totalWidths = totals.map((title) => Math.max(60, 1.1 * textWidth(title) + 8));
  const cellWidth = (width - left - totalWidths.reduce((a, b) => a + b, 2)) / heads.length;
  const layout = bareLayout(width, (rows.length + 1) * rowHeight, { l: left });
  layout.barmode = "overlay";
  layout.xaxis = bareAxis([0, (width - left) / cellWidth]);
  layout.yaxis = rowAxis(["", ...rows.map(({ name, ending }) => fitted(name, left - 11, ending))]);

  const cells = [heads, ...rows.map((row) => row.cells)].flatMap((own, y) =>
    own.map((cell, x) => ({ fill: BLANK, ...cell, x, y })),
  );
  const [x, y, fills] = ["x", "y", "fill"].map((name) => cells.map((cell) => cell[name]));
  const tiles = {
    type: "bar",
    orientation: "h",
    x: x.map(() => 1),
    base: x,
    y,
    width: 1,
    marker: { color: fills, line: { color: "#fff", width: 1 } },
  };
  const numbers = textTrace(
    x.map((column) => column + 0.5),
    y,
    cells.map(({ text }) => plain(text)),
    { textfont: { size: 11, color: cells.map(inkOf) } },
  );
  let edge = heads.length;
  const columns = totals.map((title, at) => {
    edge += totalWidths[at] / cellWidth;
    const texts = [`<b>${plain(title)}</b>`, ...rows.map((row) => plain(row.totals[at]))];
    const style = { textposition: "middle left", textfont: { size: 11 } };
    return textTrace(Array(texts.length).fill(edge), [...texts.keys()], texts, style);
  });
  return { data: [tiles, numbers, ...columns], layout };
}

/** The part of a figure's content that shows and saves a grid. */
const gridContent = (grid) => ({ grid, chart: (width) => gridChart(grid, width) });
