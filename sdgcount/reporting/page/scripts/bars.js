// The bar chart.

const ROW_HEIGHTS = { screen: 24, paper: 18, twoLines: 36 };
const LABEL_SHARE = 0.45;
const LEAST_BAR_SHARE = 0.3;
const NARROW_CHART = 480;

/**
 * Each row has a `label`, perhaps an `ending` that is never cut, a `value`, a `colour`, a spoken
 * `summary` and `open`. `text` may replace the number, and a `warning` and a `remark` follow it.
 * With `parts`, pairs of a value and a colour, the bar is made of those. A `key` explains colours.
 */
function barChart(rows, width, key) {
  const number = (row) => ` ${row.text ?? whole(row.value)}`;
  const after = (text) => (text ? ` · ${text}` : "");
  const textWidths = rows.map((row) =>
    textWidth(number(row) + after(row.warning) + after(row.remark)),
  );
  const ends = rows.map((row) => row.value ?? 0);
  const longest = largest(ends) || 1;
  /** How long the longest bar can be in `room`, if each bar's text is to fit after it. */
  const barRoom = (room) =>
    Math.min(room, ...ends.map((end, at) => ((room - textWidths[at] - 8) * longest) / end));
  const widest = largest(rows.map((row) => textWidth(row.label + (row.ending ?? ""))));
  const beside = Math.min(Math.ceil(widest), width * LABEL_SHARE);
  // Where labels beside the bars would crowd them out, or be cut, each stands above its bar.
  const isAbove =
    barRoom(width - beside - 12) < width * LEAST_BAR_SHARE ||
    (width < NARROW_CHART && widest > beside);
  const rowHeight = ROW_HEIGHTS[isAbove ? "twoLines" : printing ? "paper" : "screen"];
  const left = isAbove ? 2 : beside + 12;
  const right = width - left - Math.max(barRoom(width - left), width * LEAST_BAR_SHARE);
  const margin = { l: left, r: right, t: key ? 24 : 0 };
  const layout = bareLayout(width, margin.t + rows.length * rowHeight, margin);
  const labels = rows.map((row) => fitted(row.label, isAbove ? width - 8 : beside, row.ending));
  const y = rows.map((_, place) => place + (isAbove ? 0.2 : 0));
  layout.barmode = "stack";
  layout.xaxis = bareAxis([0, longest], { zeroline: !isAbove, zerolinecolor: MUTED });
  layout.yaxis = { ...rowAxis(labels), showticklabels: !isAbove };
  if (key) layout.annotations = [{ ...keyOnTop(key), xshift: right }];

  const parts = rows.map((row) => row.parts ?? [[row.value, row.colour]]);
  const bars = parts[0].map((_, nth) => ({
    type: "bar",
    orientation: "h",
    x: parts.map((own) => own[nth][0]),
    y,
    width: isAbove ? 0.36 : 0.68,
    marker: { color: parts.map((own) => own[nth][1]) },
  }));
  const onTheRight = { textposition: "middle right" };
  const texts = rows.map(
    (row) =>
      plain(number(row)) +
      coloured(after(row.warning), CONTRAST) +
      coloured(after(row.remark), MUTED),
  );
  const data = [...bars, textTrace(ends, y, texts, onTheRight)];
  if (isAbove) {
    const [starts, above] = [y.map(() => 0), y.map((place) => place - 0.42)];
    data.push(textTrace(starts, above, labels.map(plain), onTheRight));
  }
  const targets = rows.map((row, place) => ({
    box: [0, margin.t + place * rowHeight, width, rowHeight],
    label: row.summary,
    open: row.open,
  }));
  return { data, layout, targets };
}
