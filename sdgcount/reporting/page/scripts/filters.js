// The filter bar and the company picker, which decide `view`.

const NAMED_COMPANIES = 3;
const SHORT_LIST = 6;
const COMPANIES = distinct(REPORTS.map(({ company }) => company));
const ticks = new Map(
  COMPANIES.map((name) => [name, element("input", { type: "checkbox", checked: "" })]),
);

/** A long column that differs for every company, such as a stock code, only repeats the picker. */
const makesGroups = ([, cells]) => new Set(cells).size < Math.max(COMPANIES.length, SHORT_LIST);

const facets = [
  ["Year", REPORTS.map(({ year }) => String(year ?? ""))],
  ...DATA.carried.filter(makesGroups),
]
  .map(([name, cells]) => ({
    name,
    cells,
    values: distinct(cells).sort(),
    select: element("select"),
  }))
  .filter(({ values }) => values.length > 1);

const facetTitle = (name) => name.replaceAll("_", " ").replace(/^./u, (one) => one.toUpperCase());
const facetLabel = (value) => value || "(blank)";
const facetChoice = ({ values, select }) => values[select.selectedIndex - 1];

function readFilters() {
  const picked = COMPANIES.filter((name) => ticks.get(name).checked);
  const active = facets.filter((facet) => facetChoice(facet) !== undefined);
  view.reports = REPORTS.filter(
    ({ company, id }) =>
      ticks.get(company).checked && active.every((facet) => facet.cells[id] === facetChoice(facet)),
  );
  view.withoutTables = byId("without-tables").checked;

  const isNarrowed = picked.length < COMPANIES.length;
  const share = `${whole(picked.length)} of ${some(COMPANIES.length, "company", "companies")}`;
  const choices = [
    isNarrowed && (picked.length > NAMED_COMPANIES ? share : picked.join(", ")),
    ...active.map((facet) => `${facet.name}: ${facetLabel(facetChoice(facet))}`),
  ].filter(Boolean);
  const extent = `${whole(view.reports.length)} of ${some(REPORTS.length, "report")}`;
  view.description = choices.length ? `${extent} (${choices.join("; ")})` : extent;
  byId("selection").textContent = view.description + tablesRemark();
  byId("pick").textContent = isNarrowed ? share : "Pick companies";
  byId("reset").hidden = !isNarrowed && !active.length && !view.withoutTables;
}

function searchCompanies() {
  const typed = folded(byId("picker-search").value.trim());
  for (const [name, tick] of ticks) tick.parentNode.hidden = !folded(name).includes(typed);
  byId("pick-all").textContent = typed ? "Add these" : "Select all";
  byId("pick-none").textContent = typed ? "Remove these" : "Select none";
}

function setUpFilters(onChange) {
  const list = byId("picker-list");
  for (const [name, tick] of ticks) list.append(element("label", {}, tick, name));
  for (const { name, values, select } of facets) {
    setOptions(select, [["", "All"], ...values.map((value, at) => [at, facetLabel(value)])]);
    byId("facets").append(element("label", {}, facetTitle(name), select));
  }
  const tickFound = (checked) => () => {
    for (const tick of ticks.values()) if (!tick.parentNode.hidden) tick.checked = checked;
    onChange();
  };
  byId("pick").hidden = COMPANIES.length < 2;
  byId("tables-choice").hidden = !HAS_TABLES;
  byId("pick").onclick = () => byId("picker").showModal();
  byId("picker-search").oninput = searchCompanies;
  byId("pick-all").onclick = tickFound(true);
  byId("pick-none").onclick = tickFound(false);
  list.onchange = byId("filters").onchange = onChange;
  byId("reset").onclick = () => {
    for (const tick of ticks.values()) tick.checked = true;
    for (const { select } of facets) select.selectedIndex = 0;
    byId("without-tables").checked = false;
    onChange();
    byId("pick").focus();
  };
}
