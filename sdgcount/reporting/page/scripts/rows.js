// Charts with a row for each item. A row has a label, a spoken `summary`, and `open`.

const ROW_HEIGHTS = { screen: 24, paper: 18 };
const LABEL_SHARE = 0.5;

/** The layout and targets of a chart whose rows' labels stand on the left. */
function rowFrame(rows, width, margin) {
  const widest = largest(rows.map((row) => textWidth(row.label + (row.ending ?? ""))));
  const room = Math.min(Math.ceil(widest), width * LABEL_SHARE);
  const rowHeight = printing ? ROW_HEIGHTS.paper : ROW_HEIGHTS.screen;
  const { t = 0, b = 0 } = margin;
  const layout = bareLayout(width, t + rows.length * rowHeight + b, { ...margin, l: room + 12 });
  layout.yaxis = rowAxis(rows.map((row) => fitted(row.label, room, row.ending)));
  const targets = rows.map((row, place) => ({
    box: [0, t + place * rowHeight, width, rowHeight],
    label: row.summary,
    open: row.open,
  }));
  return { layout, targets, y: rows.map((_, place) => place) };
}

/** Each row has a `value` and a `colour`, and perhaps a `remark` to follow the number. */
function barChart(rows, width) {
  const remark = (row) => (row.remark ? `  ${row.remark}` : "");
  const room = largest(rows.map((row) => textWidth(whole(row.value) + remark(row)))) + 12;
  const { layout, targets, y } = rowFrame(rows, width, { r: room });
  const x = rows.map((row) => row.value);
  layout.xaxis = bareAxis([0, largest(x) || 1], { zeroline: true, zerolinecolor: MUTED });
  const texts = rows.map(
    (row) => ` ${whole(row.value)}<span style="fill:${MUTED}">${plain(remark(row))}</span>`,
  );
  const marker = { color: rows.map((row) => row.colour) };
  const data = [
    { type: "bar", orientation: "h", x, y, width: 0.68, marker },
    textTrace(
      x.map((value) => value ?? 0),
      y,
      texts,
      { textposition: "middle right" },
    ),
  ];
  return { data, layout, targets };
}

/** Each row has `claimed` and `addressed`, out of `most`. Shape tells them apart, as colour does. */
function gapChart(rows, most, width) {
  const { layout, targets, y } = rowFrame(rows, width, { t: 24, r: 12, b: 24 });
  layout.xaxis = bareAxis([-0.04 * most, 1.04 * most], {
    showgrid: true,
    showticklabels: true,
    tickformat: ",d",
    ...(most < 8 ? { dtick: 1 } : { nticks: 6 }),
  });
  const links = {
    type: "scatter",
    mode: "lines",
    x: rows.flatMap((row) => [row.claimed, row.addressed, null]),
    y: y.flatMap((place) => [place, place, null]),
    line: { color: "#b4bdc8", width: 2 },
  };
  const points = (name, x, marker) => ({ type: "scatter", mode: "markers", name, x, y, marker });
  const claimed = points(
    "Claimed",
    rows.map((row) => row.claimed),
    {
      symbol: "diamond",
      size: 12,
      color: "#fff",
      line: { color: CONTRAST, width: 2 },
    },
  );
  const addressed = points(
    "Addressed",
    rows.map((row) => row.addressed),
    {
      size: 9,
      color: ACCENT,
    },
  );
  const isKnown = ({ x }) => x.some((value) => value !== null);
  const key = [
    isKnown(claimed) && ["◇", claimed.name, CONTRAST],
    isKnown(addressed) && ["●", addressed.name, ACCENT],
  ];
  layout.annotations = [keyOnTop(key.filter(Boolean))];
  return { data: [links, claimed, addressed], layout, targets };
}
