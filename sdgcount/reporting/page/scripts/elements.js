// Building the document. Text goes in only as text nodes, so no name or sentence becomes markup.

const byId = (id) => document.getElementById(id);

function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

const button = (label, onclick, attributes = {}) =>
  element("button", { type: "button", onclick, ...attributes }, label);

const notice = (...content) => element("p", { class: "notice" }, ...content);

/** Offer `options`, pairs of value and label. An open list stays open if they are the same. */
function setOptions(select, options) {
  const offered = [...select.options].map(({ value, text }) => [value, text]);
  if (String(offered) === String(options)) return;
  select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
}

/** Each item is a name, a value, and perhaps what the value opens and what the name means. */
function setTotals(list, items) {
  const item = ([name, value, open, title = ""]) => {
    const figure = open ? button(value, open, { class: "link" }) : value;
    return element("div", { title }, element("dt", {}, name), element("dd", {}, figure));
  };
  list.replaceChildren(...items.map(item));
}

/** The first column names the row, and is a button if there is an `open`. */
function dataTable({ columns, rows, open, textColumns = 1 }) {
  const kind = (place) => (place < textColumns ? {} : { class: "number" });
  const line = (row) => {
    const [name, ...cells] = columns.map(([, cell]) => cell(row));
    const label = open ? button(name, () => open(row), { class: "link" }) : name;
    const figures = cells.map((cell, place) => element("td", kind(place + 1), cell));
    return element("tr", {}, element("th", { scope: "row" }, label), ...figures);
  };
  const titles = columns.map(([title], at) => element("th", { scope: "col", ...kind(at) }, title));
  const body = element("tbody");
  for (const row of rows) body.append(line(row));
  const size = columns.length > 9 ? { class: "wide" } : {};
  return element("table", size, element("thead", {}, element("tr", {}, ...titles)), body);
}

/** Make `buttons` one tab stop, within which the arrow keys move as in a grid. */
function arrowKeys(buttons, perRow) {
  const steps = { ArrowDown: perRow, ArrowUp: -perRow, ArrowRight: 1, ArrowLeft: -1 };
  let stop = buttons[0];
  buttons.forEach((node, place) => {
    node.tabIndex = place ? -1 : 0;
    node.onfocus = () => {
      stop.tabIndex = -1;
      stop = node;
      stop.tabIndex = 0;
    };
    node.onkeydown = (event) => {
      const next = { Home: 0, End: buttons.length - 1 }[event.key] ?? place + steps[event.key];
      if (Number.isNaN(next) || event.altKey || event.metaKey) return;
      event.preventDefault();
      buttons[next]?.focus();
    };
  });
}
