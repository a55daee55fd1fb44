// The parts that describe the whole study, and starting the page.

const RESIZE_DELAY_MS = 120;

function showMasthead() {
  const stripes = GOALS.map(({ colour }) => element("span", { style: `background:${colour}` }));
  byId("stripe").append(...stripes);
  const reports = counted(REPORTS);
  const years = yearsOf(reports);
  const span = distinct([years[0], years.at(-1)]).join(" to ");
  byId("kicker").textContent = ["SDG disclosure", span].filter(Boolean).join(" · ");

  const companies = distinct(reports.map(({ company }) => company));
  const authors = companies.length === 1 ? companies[0] : `${whole(companies.length)} companies`;
  const [first, second] = rankedGoals(reports).filter(({ goal }) => goal);
  const leader =
    first.mentions > second.mentions
      ? ` The most mentioned is goal ${first.goal}, ${first.name}.`
      : "";
  byId("standfirst").textContent =
    `How often each goal comes up in ${some(reports.length, "report")} from ${authors}.${leader} ` +
    "The figures measure disclosure, not conduct.";
}

function showMethod() {
  const flow = dataTable({
    columns: [
      ["Step", ([label]) => label],
      ["Number", ([, number]) => whole(number).replace("-", "−")],
    ],
    rows: DATA.flow,
  });
  DATA.flow.forEach(([, number], at) =>
    flow.tBodies[0].rows[at].classList.toggle("loss", number < 0),
  );
  byId("flow").append(flow);

  const flagged = REPORTS.filter((report) => report.flagged);
  const columns = [
    ["Report", ({ label }) => label],
    ["Status", statusText],
  ];
  byId("flagged-part").hidden = !flagged.length;
  byId("flagged").append(dataTable({ columns, rows: flagged, textColumns: 2 }));

  byId("method-text").textContent = DATA.method;
  if (IS_SAMPLE) {
    const { kept, total } = DATA.evidence;
    byId("sample-notice").textContent =
      `To stay small, this page holds a sample of the sentences: ${whole(kept)} of ${whole(total)}. ` +
      "It favours the first use of each term and is not random. The figures count every mention.";
  }
}

function showTotals() {
  const reports = counted(view.reports);
  const figures = pooled(reports);
  setTotals(byId("totals"), [
    ["Companies", whole(distinct(reports.map(({ company }) => company)).length)],
    ["Reports counted", whole(reports.length)],
    ["Words", whole(figures.words)],
    ["Mentions", whole(figures.mentions)],
    ["Per 10,000 words", decimal(figures.density)],
  ]);
  const flagged = view.reports.filter((report) => report.flagged).length;
  const without = view.reports.length - reports.length;
  const warning =
    `${MARK} Take care with ${some(flagged, "report")}` +
    `${without ? `, of which ${whole(without)} ${without === 1 ? "has" : "have"} no figures` : ""}. `;
  const link = element("a", { href: "#flagged-part" }, "See the reasons");
  byId("care").replaceChildren(...(flagged ? [warning, link] : []));
}

function showSelection() {
  readFilters();
  showTotals();
  showGoals();
  showTerms();
  showHeatMap();
  showClaims();
  showTrends();
  showCompany();
}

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
  for (const name of ["beforeprint", "afterprint"]) {
    addEventListener(name, () => {
      printing = name === "beforeprint";
      redraw();
    });
  }
}

// A click on the backdrop reaches the dialog itself, whose own area its children cover.
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onmousedown = ({ target }) => target === dialog && dialog.close();
}
showMasthead();
showMethod();
setUpFilters(showSelection);
followWidth();
showSelection();
