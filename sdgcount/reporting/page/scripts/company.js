// One report in full, and its company's other years.

const companyGoalFigure = new Figure("company-goal-figure");
const companyTermFigure = new Figure("company-term-figure");
const MAIN_MEASURES = [
  ...["words", "mentions", DENSITY.name].map((name) => OF_REPORTS.get(name)),
  ...offered(OF_REPORTS).filter((measure) => PANEL_MEASURES.includes(measure)),
];

function showCompanyGoals(report) {
  const rows = rankedGoals([report]);
  const bars = rows.map((row) => {
    const [bar, own] = [goalBar([report], row), report.goals[row.goal]];
    const summary = joined([bar.summary, standing(own)], ". ");
    return { ...bar, summary, [own.unsupported ? "warning" : "remark"]: standing(own) };
  });
  const column = ({ name, label, format }) => [
    label,
    ({ goal }) => format(goalFigureOf(report, goal, name)),
  ];
  companyGoalFigure.show({
    title: `Goals of ${report.label}`,
    subtitle: labelOf("mentions") + tablesRemark(),
    note: view.withoutTables && TABLES_STAY,
    report,
    chart: (width) => barChart(bars, width),
    table: {
      columns: [GOAL_COLUMN, ...HEAT_MEASURES.map(column)],
      rows,
      open: (row) => openGoal([report], row.goal),
    },
  });
}

/** A report's figure, as a link where there is evidence for it. */
function figureLink(report, measure) {
  const [text, open] = [measure.format(figureOf(report, measure.name)), openerOf(report, measure)];
  return open ? button(text, open, { class: "link" }) : text;
}

function companyYears(company) {
  const years = byYear(REPORTS.filter((report) => report.company === company));
  if (years.length < 2) return [];
  const column = (measure) => [
    measure.label,
    ({ report }) => (report ? figureLink(report, measure) : GAP),
  ];
  const table = dataTable({
    columns: [
      YEAR_COLUMN,
      ["Status", ({ report }) => report?.status ?? "no report"],
      ...MAIN_MEASURES.filter(wasMeasured).map(column),
    ],
    rows: years.map(({ year, members }) => ({ year, report: members[0] })),
    textColumns: 2,
  });
  return [subheading(`All years of ${company}`), element("div", { class: "scroller" }, table)];
}

/** Every figure as companies.csv has it, whatever the switch. */
const allFigures = (report) =>
  dataTable({
    columns: [
      ["Measure", ({ label }) => label],
      ["Meaning", ({ meaning }) => meaning],
      ["Figure", (m) => (openerOf(report, m) ? figureLink(report, m) : m.format(report[m.name]))],
    ],
    rows: OF_REPORTS.values(),
    textColumns: 2,
  });

function showCompany() {
  const options = view.reports.map(({ name, label }) => [name, label]);
  const name = chosenIn(byId("company-choice"), options);
  const report = view.reports.find((one) => one.name === name);
  byId("company-name").textContent = report?.label ?? "No report is selected";
  byId("company-status").textContent = report ? doubtText(report) : "";
  byId("company-years").replaceChildren(...(report ? companyYears(report.company) : []));
  byId("company-figures").hidden = byId("company-all").hidden = !report?.counted;
  if (!report?.counted) return;

  const total = (measure) => [
    measure.label,
    measure.format(figureOf(report, measure.name)),
    openerOf(report, measure),
    measure.meaning,
  ];
  setTotals(byId("company-totals"), MAIN_MEASURES.map(total));
  byId("company-tables").textContent = view.withoutTables
    ? `Words, mentions and density are without prescribed tables. ${TABLES_STAY}`
    : "";
  byId("company-measures").replaceChildren(allFigures(report));
  showCompanyGoals(report);
  companyTermFigure.show({
    title: `Terms of ${report.label}`,
    report,
    ...termContent([report], termTotals([report]), GOALS.length),
  });
}

function goToCompany(report) {
  const choices = address();
  choices.set("report", report.name);
  history.pushState(null, "", addressOf("company", choices));
  showChoices();
  byId("company").scrollIntoView();
  byId("company-name").focus({ preventScroll: true });
}
