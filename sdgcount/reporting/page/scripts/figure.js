// A captioned chart that can be read as a table, used by keyboard, and saved as SVG or PNG.

const PRINT_WIDTH = 680;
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
  constructor(id) {
    this.node = byId(id);
    this.title = element("h3");
    this.subtitle = element("p");
    this.plot = element("div", { class: "plot", "aria-hidden": "true" });
    this.targets = element("div", { class: "targets", role: "group" });
    this.canvas = element("div", { class: "canvas" }, this.plot, this.targets);
    this.chart = element("div", { class: "chart" }, this.canvas);
    this.grid = element("div", { class: "grid" });
    this.table = element("div", { class: "scroller", tabindex: 0, role: "region" });
    this.empty = element("p", { class: "empty" });
    this.note = element("p", { class: "note" });
    this.asTable = false;

    this.toggle = button("Table", () => {
      this.asTable = !this.asTable;
      this.draw();
    });
    const saver = (format) =>
      button(format.toUpperCase(), () => saveChart(this.content, format, this.node.clientWidth), {
        title: `Save this chart as ${format.toUpperCase()}`,
      });
    this.tools = element("div", { class: "tools" }, this.toggle, saver("svg"), saver("png"));
    const words = element("div", {}, this.title, this.subtitle);
    this.node.prepend(element("figcaption", {}, words, this.tools));
    this.node.append(this.chart, this.grid, this.table, this.empty, this.note);
    FIGURES.push(this);
  }

  /**
   * `content` has a title, subtitle and note, the `table` for `dataTable`, and `chart(width)`,
   * which gives Plotly's data and layout and the targets to select. With a `grid`, that is shown
   * and the chart is only saved. `empty` replaces them. `reports` are those that it is of.
   */
  show(content) {
    this.content = content;
    this.title.textContent = content.title;
    this.subtitle.textContent = content.subtitle;
    this.note.textContent = (!content.empty && content.note) || "";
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
    this.chart.hidden = empty || this.asTable || Boolean(this.content?.grid);
    this.grid.hidden = empty || this.asTable || !this.content?.grid;
    this.table.hidden = empty || !this.asTable;
    if (!this.content || empty || this.node.closest("[hidden]")) return;
    if (this.asTable) {
      this.table.replaceChildren(dataTable(this.content.table));
      return;
    }
    if (this.content.grid) {
      keepingFocus(this.grid, () => this.grid.replaceChildren(gridTable(this.content.grid)));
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
    const buttons = targets.map(({ box: [left, top, width, height], label, open }) =>
      button("", open, {
        title: label,
        "aria-label": label,
        style: `left:${left}px;top:${top}px;width:${width}px;height:${height}px`,
      }),
    );
    arrowKeys(buttons, perRow);
    keepingFocus(this.targets, () => this.targets.replaceChildren(...buttons));
  }
}

/** The button that `redraw` puts in the place of the focused one takes its focus. */
function keepingFocus(parent, redraw) {
  const buttons = () => [...parent.querySelectorAll("button")];
  const focused = buttons().indexOf(document.activeElement);
  redraw();
  buttons()[focused]?.focus({ preventScroll: true });
}
