// What all charts share: colours, the bare layout, and text that Plotly cannot take for markup.

const INK = "#1b2430";
const MUTED = "#566170";
const RULE = "#e3e7ec";
const ACCENT = "#19486a";
const CONTRAST = "#b8480c";
const PALE = "#c9dcea";

/**
 * Plotly reads a subset of HTML in labels, and a control character would spoil a saved SVG.
 * Programs other than browsers drop an ordinary space at the edge of a piece of text.
 */
const plain = (text) =>
  text
    .replace(/[&<>]/g, (sign) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[sign])
    .replace(/[\p{Cc}\ufffe\uffff]/gu, "\ufffd")
    .replace(/^ | $/g, NO_BREAK);

const coloured = (text, colour) => `<span style="fill:${colour}">${plain(text)}</span>`;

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
  ticklabelstandoff: 4,
  ticklabeloverflow: "allow",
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

/** A key above the chart. Plotly's legend would wrap out of its margin on a narrow screen. */
const keyOnTop = (entries) => ({
  text: entries
    .map(([sign, name, colour]) => coloured(sign, colour) + plain(` ${name}`))
    .join("\u2003"),
  showarrow: false,
  xref: "paper",
  x: 1,
  xanchor: "right",
  yref: "paper",
  y: 1,
  yanchor: "bottom",
  yshift: 4,
});

const channels = (colour) => colour.match(/\w\w/g).map((pair) => parseInt(pair, 16));

/** The colour at `share`, from 0 to 1, of a scale that passes through `stops`. */
function shadeAt(stops, share) {
  const place = share * (stops.length - 1);
  const [from, to] = [Math.floor(place), Math.ceil(place)].map((at) => channels(stops[at]));
  const mixed = from.map((value, at) => Math.round(value + (to[at] - value) * (place % 1)));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

/** Black or white, whichever reads better on `colour`. */
function inkOn(colour) {
  const [red, green, blue] = channels(colour).map((value) => (value / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.2 ? "#000" : "#fff";
}
