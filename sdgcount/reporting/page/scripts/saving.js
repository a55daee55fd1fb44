// A saved chart travels alone, so it takes its title, its notes and its selection along.

const SAVED_WIDTH = 760;
const PNG_SCALE = 3;
const COMPANIES_IN_CAPTION = 40;
const FILE_NAME_LENGTH = 80;

async function saveChart(content, format, screenWidth) {
  const { data, layout } = content.chart(Math.max(SAVED_WIDTH, screenWidth));
  const captioned = withCaption(layout, content);
  const { width, height } = captioned;
  const scale = format === "png" ? PNG_SCALE : 1;
  const options = { format, filename: fileName(content), width, height, scale };
  await Plotly.downloadImage({ data, layout: captioned }, options);
}

function fileName({ title, report }) {
  const words = joined([title, ...(report ? [] : view.choices)]).match(/[\p{L}\p{M}\p{N}]+/gu);
  return [...words.join("-").toLowerCase()].slice(0, FILE_NAME_LENGTH).join("");
}

/** Of one `report`, or of the selection. */
function captionLines({ note, report }) {
  const care = careNote(report ? [report] : view.reports);
  const names = listed(companiesOf(view.reports), COMPANIES_IN_CAPTION);
  return [
    note,
    !(note || "").includes(`${MARK} Take care`) && care,
    !report && `Selection: ${selectionText()}. Companies: ${names}.`,
    `Counted with sdgcount, term list “${DATA.list}”.`,
  ].filter(Boolean);
}

function withCaption(layout, content) {
  const [padding, lineHeight] = [16, 16];
  // Bold type, or the font of another program, may run wider.
  const lines = (text) => wrapped(text, 0.92 * layout.width).map(plain);
  const title = lines(content.title).map((line) => `<b>${line}</b>`);
  const above = [...title, ...lines(content.subtitle)];
  const below = captionLines(content).flatMap((text) => lines(text));
  const [top, bottom] = [above, below].map(({ length }) => length * lineHeight + 2 * padding);
  const { l, r, t, b } = layout.margin;
  const block = (text, y, yanchor, yshift, color) => ({
    text: text.join("<br>"),
    font: { color },
    align: "left",
    showarrow: false,
    xref: "paper",
    x: 0,
    xanchor: "left",
    xshift: -l,
    yref: "paper",
    y,
    yanchor,
    yshift,
  });
  return {
    ...layout,
    width: layout.width + 2 * padding,
    height: layout.height + top + bottom,
    margin: { ...layout.margin, l: l + padding, r: r + padding, t: t + top, b: b + bottom },
    annotations: [
      ...(layout.annotations ?? []),
      block(above, 1, "bottom", t + padding, INK),
      block(below, 0, "top", -b - padding, MUTED),
    ],
  };
}
