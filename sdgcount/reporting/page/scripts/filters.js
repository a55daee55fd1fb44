// The filter bar and the company picker, which decide `view`.

const NAMED_COMPANIES = 3;
const SHORT_LIST = 6;
const ticks = new Map(
  COMPANIES.map((name) => [name, element("input", { type: "checkbox", autocomplete: "off" })]),
);

/** A long column that differs for every company, such as a stock code, only repeats the picker. */
const makesGroups = ([, cells]) => new Set(cells).size < Math.max(COMPANIES.length, SHORT_LIST);

const BLANK_CELL = "(blank)";
const facets = DATA.carried
  .filter(makesGroups)
  .map(([name, cells]) => ({
    name,
    cells: cells.map((cell) => cell || BLANK_CELL),
    select: element("select", { name: `by.${name}`, autocomplete: "off" }),
  }))
  .filter(({ cells }) => new Set(cells).size > 1);

/** The address names those that are picked or those that are not, whichever are fewer. */
function pickedCompanies() {
  const [only, without] = ["company", "without"].map((name) => new Set(address().getAll(name)));
  const picked = COMPANIES.filter((name) => (!only.size || only.has(name)) && !without.has(name));
  const isPicked = new Set(picked);
  for (const [name, tick] of ticks) tick.checked = isPicked.has(name);
  return isPicked;
}

/** All that is ticked in one visit is one step for Back. */
let pickerVisit = {};

function chooseTicked() {
  const [picked, others] = [true, false].map((is) =>
    COMPANIES.filter((name) => ticks.get(name).checked === is),
  );
  const byPicked = { company: picked.length ? picked : "", without: null };
  choose(
    picked.length <= others.length ? byPicked : { company: null, without: others },
    pickerVisit,
  );
}

function companiesText(picked) {
  const others = COMPANIES.filter((name) => !picked.has(name));
  if (!others.length) return "";
  if (picked.size <= NAMED_COMPANIES) return [...picked].join(", ") || "no company";
  if (others.length <= NAMED_COMPANIES) return `without ${listed(others)}`;
  return `${whole(picked.size)} of ${whole(COMPANIES.length)} companies`;
}

/** Each condition is its description, empty while it keeps all, and its test of a report. */
function yearCondition() {
  const options = YEARS.map((year) => [year, year]);
  const ends = [
    chosenIn(byId("year-from"), options),
    chosenIn(byId("year-to"), options, YEARS.at(-1)),
  ];
  const [from, to] = ends.sort();
  const isAll = from === YEARS[0] && to === YEARS.at(-1);
  return [isAll ? "" : distinct(ends).join(" to "), ({ year }) => year >= from && year <= to];
}

function facetCondition({ name, cells, select }) {
  const options = distinct(cells).map((cell) => [cell, cell]);
  const value = chosenIn(select, [["", "All"], ...options.sort()]);
  return [value && `${name}: ${value}`, ({ id }) => cells[id] === value];
}

function selectionText() {
  const choices = joined([DATA.selection && `page of ${DATA.selection}`, ...view.choices], "; ");
  const extent = `${whole(view.reports.length)} of ${some(REPORTS.length, "report")}`;
  return choices ? `${extent} (${choices})` : extent;
}

function readFilters() {
  const picked = pickedCompanies();
  const conditions = [
    [companiesText(picked), ({ company }) => picked.has(company)],
    yearCondition(),
    ...facets.map(facetCondition),
  ].filter(([text]) => text);
  const fitting = REPORTS.filter((report) => conditions.every(([, fits]) => fits(report)));
  const isBalanced = tickedIn(byId("balanced")) && HAS_TRENDS;
  view.reports = isBalanced ? balanced(fitting) : fitting;
  view.choices = [...conditions.map(([text]) => text), ...(isBalanced ? ["balanced panel"] : [])];
  view.withoutTables = tickedIn(byId("without-tables")) && HAS_TABLES;

  const years = yearsOf(usable(fitting));
  byId("unbalanced").textContent =
    years.length && !view.reports.length
      ? `No company has figures in every year from ${years[0]} to ${years.at(-1)}: choose fewer years.`
      : "";
  byId("selection").textContent = selectionText() + tablesRemark();
  const share = `${whole(picked.size)} of ${whole(COMPANIES.length)} companies`;
  byId("pick").textContent = picked.size < COMPANIES.length ? share : "Pick companies";
  byId("reset").ariaDisabled = !String(address());
}

function searchCompanies() {
  const typed = folded(byId("picker-search").value.trim());
  for (const [name, tick] of ticks) tick.parentNode.hidden = !folded(name).includes(typed);
  byId("pick-all").textContent = typed ? "Add these" : "Select all";
  byId("pick-none").textContent = typed ? "Remove these" : "Select none";
}

function openPicker() {
  pickerVisit = {};
  byId("picker-search").value = "";
  searchCompanies();
  byId("picker").showModal();
}

function setUpFilters() {
  const list = byId("picker-list");
  for (const [name, tick] of ticks) list.append(element("label", {}, tick, name));
  for (const { name, select } of facets) {
    byId("facets").append(element("label", {}, capitalised(name.replaceAll("_", " ")), select));
  }
  const tickFound = (checked) => () => {
    for (const tick of ticks.values()) if (!tick.parentNode.hidden) tick.checked = checked;
    chooseTicked();
  };
  byId("pick").hidden = COMPANIES.length < 2;
  byId("years").hidden = byId("balanced-choice").hidden = !HAS_TRENDS;
  byId("tables-choice").hidden = !HAS_TABLES;
  byId("pick").onclick = openPicker;
  byId("picker-search").oninput = searchCompanies;
  // A search field leaves the scroll keys unused, and the list is what they should move.
  byId("picker-search").onkeydown = ({ key }) => {
    if (/^(Page|Arrow)(Up|Down)$/.test(key)) list.focus();
  };
  byId("pick-all").onclick = tickFound(true);
  byId("pick-none").onclick = tickFound(false);
  list.onchange = chooseTicked;
  byId("reset").onclick = () =>
    choose(Object.fromEntries([...address().keys()].map((name) => [name, null])));
}
