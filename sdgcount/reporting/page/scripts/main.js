// The headline, and drawing the page from its address.

const RESIZE_DELAY_MS = 120;

function standfirst(reports) {
  if (!reports.length) return NOTHING_COUNTED;
  const companies = companiesOf(reports);
  const authors =
    companies.length > NAMED_COMPANIES ? `${whole(companies.length)} companies` : listed(companies);
  const [first, second] = rankedGoals(reports).filter(({ goal }) => goal);
  return joined([
    `How often each goal comes up in ${some(reports.length, "report")} from ${authors}${tablesRemark()}.`,
    first.mentions > second.mentions && `The most mentioned is goal ${first.goal}, ${first.name}.`,
    unsupportedText(reports),
    "The figures measure disclosure, not conduct.",
  ]);
}

function showHeadline() {
  const reports = counted(view.reports);
  const years = yearsOf(reports);
  const span = distinct([years[0], years.at(-1)]).join(" to ");
  byId("kicker").textContent = joined(distinct(["SDG disclosure", span, ...view.choices]), " · ");
  byId("standfirst").textContent = standfirst(reports);

  const figures = pooled(reports);
  setTotals(byId("totals"), [
    ["Companies", whole(companiesOf(reports).length)],
    ["Reports counted", whole(reports.length)],
    ...[WORDS_COLUMN, MENTIONS_COLUMN, DENSITY_COLUMN].map(([name, cell]) => [name, cell(figures)]),
  ]);
  const flagged = view.reports.filter((report) => report.flagged).length;
  const without = view.reports.length - reports.length;
  const lost = without
    ? `, of which ${whole(without)} ${without === 1 ? "has" : "have"} no figures`
    : "";
  byId("care").hidden = !flagged;
  byId("care-text").textContent = `${MARK} Take care with ${some(flagged, "report")}${lost}.`;
}

/** What draws each part, and the choices of its own that it follows beside the selection. */
const PARTS = [
  [showHeadline],
  [showGoals],
  [showTerms, "term-goal", "search"],
  [showHeatMap, "heat", "heat-order", "heat-rows"],
  [showClaims, "claim-order", "claim-rows"],
  [showSubstance, "measure", "measure-rows"],
  [showTrends],
  [showCompany, "report"],
];
const drawnFor = new Map();

/** What the reader is looking at stays where it is, though parts above it change their height. */
function keepingPlace(change) {
  const [bar, main] = [byId("filters"), document.querySelector("main")];
  const top = (node) => node.getBoundingClientRect().top;
  const edge = Math.max(0, bar.getBoundingClientRect().bottom);
  const parts = [...main.querySelectorAll("section, figure")].filter((node) => node.offsetParent);
  const anchors = [...parts.filter((node) => top(node) <= edge + 1).reverse(), main];
  const before = anchors.map(top);
  change();
  const at = anchors.findIndex((node) => node.offsetParent);
  if (scrollY) scrollBy(0, top(anchors[at]) - before[at]);
}

function showChoices() {
  keepingPlace(() => {
    readFilters();
    const selection = [view.reports.map(({ id }) => id), view.choices, view.withoutTables];
    for (const [show, ...own] of PARTS) {
      const state = JSON.stringify([selection, own.map((name) => address().get(name))]);
      if (drawnFor.get(show) !== state) show();
      drawnFor.set(show, state);
    }
  });
  for (const link of document.querySelectorAll("a[data-section]")) {
    link.href = addressOf(link.dataset.section);
  }
}

const showSection = () => addressedSection()?.scrollIntoView();

const noteBarHeight = () =>
  document.documentElement.style.setProperty("--bar", `${byId("filters").offsetHeight}px`);

/** Charts are laid out in pixels, so they are drawn again for a new width and for paper. */
function followWidth() {
  const main = document.querySelector("main");
  let width = main.clientWidth;
  let timer;
  const redraw = () => FIGURES.forEach((figure) => figure.draw());
  const redrawIfResized = () => {
    if (printing || width === main.clientWidth) return;
    width = main.clientWidth;
    redraw();
  };
  new ResizeObserver(() => {
    clearTimeout(timer);
    timer = setTimeout(redrawIfResized, RESIZE_DELAY_MS);
  }).observe(main);
  // Heads of grids and targets of links stay clear of the bar, however many lines it has.
  new ResizeObserver(noteBarHeight).observe(byId("filters"));
  for (const name of ["beforeprint", "afterprint"]) {
    addEventListener(name, () => {
      printing = name === "beforeprint";
      redraw();
    });
  }
}

for (const { colour } of GOALS) {
  byId("stripe").append(element("span", { style: `background:${colour}` }));
}
for (const link of document.querySelectorAll("a[data-section]")) {
  link.onclick = () => byId(link.dataset.section).scrollIntoView();
}
addEventListener("hashchange", () => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  lastGesture = null;
  showChoices();
  showSection();
});
setUpFilters();
showChoices();
showMethod();
noteBarHeight();
followWidth();
// After Back or a reload, the browser knows better where the reader was.
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") showSection();
