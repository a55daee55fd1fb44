// What all charts share: colours, the bare layout, and text that Plotly cannot take for markup.

const INK = "#1b2430";
const MUTED = "#566170";
const RULE = "#e3e7ec";
const ACCENT = "#19486a";
const CONTRAST = "#c2571a";

/** Plotly reads a subset of HTML in labels, and a control character would spoil a saved SVG. */
const plain = (text) =>
  text
    .replace(/[&<>]/g, (sign) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[sign])
    .replace(/[\p{Cc}\ufffe\uffff]/gu, "\ufffd");

/** The margins are exact, so that a button can be laid over each bar and cell. */
function bareLayout(width, height, margin) {
  return {
    width,
    height,
    margin: { l: 0, r: 0, t: 0, b: 0, ...margin, autoexpand: false },
    font: { family: FONT, size: FONT_SIZE, color: INK },
    paper_bgcolor: "#fff",
    plot_bgcolor: "#fff",
    showlegend: false,
  };
}

const bareAxis = (range, more = {}) => ({
  type: "linear",
  range,
  showgrid: false,
  zeroline: false,
  showticklabels: false,
  gridcolor: RULE,
  tickfont: { size: 11, color: MUTED },
  ...more,
});

/** Rows are numbered from the top, as two of them may have one label once it is shortened. */
const rowAxis = (labels) =>
  bareAxis([labels.length - 0.5, -0.5], {
    showticklabels: true,
    tickvals: labels.map((_, place) => place),
    ticktext: labels.map(plain),
    tickfont: { size: FONT_SIZE, color: INK },
    ticklabelstandoff: 6,
  });

/** Text at the places `x` and `y`, which may lie in the margin. */
const textTrace = (x, y, text, more = {}) => ({
  type: "scatter",
  mode: "text",
  cliponaxis: false,
  x,
  y,
  text,
  ...more,
});

const legendOnTop = (layout, x = 0) => ({
  ...layout,
  showlegend: true,
  legend: { orientation: "h", x, xanchor: x ? "right" : "left", y: 1, yanchor: "bottom" },
});

/** The mixture of two colours written as #rrggbb, with `share` of the second. */
function blend(from, to, share) {
  const channel = (colour, at) => parseInt(colour.slice(at, at + 2), 16);
  const mixed = (at) => Math.round(channel(from, at) * (1 - share) + channel(to, at) * share);
  return `rgb(${mixed(1)},${mixed(3)},${mixed(5)})`;
}

/** Black or white, whichever reads better on a colour written as #rrggbb or rgb(). */
function inkOn(colour) {
  const channels = colour.startsWith("#")
    ? colour.match(/\w\w/g).map((pair) => parseInt(pair, 16))
    : colour.match(/\d+/g);
  const [red, green, blue] = channels.map((value) => (value / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 ? "#000" : "#fff";
}
