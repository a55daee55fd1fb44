// A captioned chart that can be read as a table, used by keyboard, and saved as SVG or PNG.

const PRINT_WIDTH = 680;
const SAVED_WIDTH = 720;
const PNG_SCALE = 3;
const FIGURES = [];
let printing = false;

/** Charts that wait to be plotted, one to a task, so that the page answers in between. */
const waiting = new Map();

function plotNext() {
  const isInSight = ({ node }) => {
    const { top, bottom } = node.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  const figures = [...waiting.keys()];
  const figure = figures.find(isInSight) ?? figures[0];
  if (!figure) return;
  figure.plotNow(waiting.get(figure));
  setTimeout(plotNext);
}

class Figure {
  /** `fileName` is that of a saved picture, without its ending. */
  constructor(id, fileName) {
    this.node = byId(id);
    this.title = element("h3");
    this.subtitle = element("p");
    this.plot = element("div", { class: "plot", "aria-hidden": "true" });
    this.targets = element("div", { class: "targets", role: "group" });
    this.canvas = element("div", { class: "canvas" }, this.plot, this.targets);
    this.chart = element("div", { class: "chart" }, this.canvas);
    this.table = element("div", { class: "scroller", tabindex: 0, role: "region" });
    this.empty = element("p", { class: "empty" });
    this.note = element("p", { class: "note" });
    this.asTable = false;

    this.toggle = button("Table", () => {
      this.asTable = !this.asTable;
      this.draw();
    });
    const saver = (format) =>
      button(format.toUpperCase(), () => this.save(format, fileName), {
        title: `Save this chart as ${format.toUpperCase()}`,
      });
    this.tools = element("div", { class: "tools" }, this.toggle, saver("svg"), saver("png"));
    const words = element("div", {}, this.title, this.subtitle);
    this.node.prepend(element("figcaption", {}, words, this.tools));
    this.node.append(this.chart, this.table, this.empty, this.note);
    FIGURES.push(this);
  }

  /**
   * `content` has a title, subtitle and note, the `table` for `dataTable`, and `chart(width)`,
   * which gives Plotly's data and layout and the targets to select. `empty` replaces them.
   */
  show(content) {
    this.content = content;
    this.title.textContent = content.title;
    this.subtitle.textContent = content.subtitle;
    this.note.textContent = content.empty ? "" : (content.note ?? "");
    this.empty.textContent = content.empty || "";
    this.table.ariaLabel = content.title;
    this.targets.ariaLabel = `${content.title}. Arrow keys move, Enter opens.`;
    this.draw();
  }

  draw() {
    const empty = Boolean(this.content?.empty);
    this.toggle.ariaPressed = this.asTable;
    this.empty.hidden = !empty;
    this.tools.hidden = empty;
    this.chart.hidden = empty || this.asTable;
    this.table.hidden = empty || !this.asTable;
    if (!this.content || empty || this.node.closest("[hidden]")) return;
    if (this.asTable) {
      this.table.replaceChildren(dataTable(this.content.table));
      return;
    }
    const chart = this.content.chart(printing ? PRINT_WIDTH : this.node.clientWidth);
    this.canvas.style = `width:${chart.layout.width}px;height:${chart.layout.height}px`;
    if (printing) {
      this.plotNow(chart);
      return;
    }
    if (!waiting.size) setTimeout(plotNext);
    waiting.set(this, chart);
    this.node.ariaBusy = true;
  }

  plotNow({ data, layout, targets = [], targetsPerRow = 1 }) {
    waiting.delete(this);
    Plotly.react(this.plot, data, layout, { staticPlot: true });
    this.layTargets(targets, targetsPerRow);
    this.node.ariaBusy = null;
  }

  /** Real buttons give the chart focus, keys and spoken labels, which Plotly's marks lack. */
  layTargets(targets, perRow) {
    const focused = [...this.targets.children].indexOf(document.activeElement);
    const buttons = targets.map(({ box: [left, top, width, height], label, open }) =>
      button("", open, {
        title: label,
        "aria-label": label,
        style: `left:${left}px;top:${top}px;width:${width}px;height:${height}px`,
      }),
    );
    arrowKeys(buttons, perRow);
    this.targets.replaceChildren(...buttons);
    buttons[focused]?.focus({ preventScroll: true });
  }

  async save(format, filename) {
    const { data, layout } = this.content.chart(Math.max(SAVED_WIDTH, this.node.clientWidth));
    const captioned = withCaption(layout, this.content);
    const { width, height } = captioned;
    const scale = format === "png" ? PNG_SCALE : 1;
    await Plotly.downloadImage(
      { data, layout: captioned },
      { format, filename, width, height, scale },
    );
  }
}

function selectionInFull() {
  const flagged = view.reports.filter((report) => report.flagged).length;
  return (
    view.description + (flagged ? `, ${whole(flagged)} with a status that calls for care` : "")
  );
}

/** A saved chart travels alone, so it takes its title, its note and its selection along. */
function withCaption(layout, { title, subtitle, note, scope = selectionInFull() }) {
  const [padding, lineHeight] = [16, 16];
  const lines = (text) => wrapped(text, layout.width).map(plain);
  const above = [`<b>${plain(fitted(title, layout.width * 0.9))}</b>`, ...lines(subtitle)];
  const source = `${scope}. Counted with sdgcount, term list “${DATA.list}”.`;
  const below = [...(note ? lines(note) : []), ...lines(source)];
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
