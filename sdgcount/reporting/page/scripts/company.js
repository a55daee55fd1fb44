// One report in full, and its company's other years.

const companyGoalFigure = new Figure("company-goal-figure", "company-goals");
const companyTermFigure = new Figure("company-term-figure", "company-terms");

const statusText = ({ status, message }) => (message ? `${status}: ${message}` : status);
const reportInFull = ({ label, flagged, status }) => (flagged ? `${label} (${status})` : label);

function showCompanyGoals(report) {
  const rows = rankedGoals([report]).map((row) => ({
    ...row,
    // A goal cited in the text is a known claim, even where icons were not read.
    claimed: report.goals[row.goal]?.claimed ?? null,
  }));
  const remark = (row) =>
    [row.claimed && "claimed", row.addressed && "addressed"].filter(Boolean).join(", ");
  const bars = rows.map((row) => {
    const bar = goalBar([report], row);
    return { ...bar, remark: remark(row), summary: `${bar.summary}. ${remark(row)}` };
  });
  companyGoalFigure.show({
    title: "The report’s goals",
    subtitle: `Mentions${tablesRemark()}`,
    scope: reportInFull(report),
    chart: (width) => barChart(bars, width),
    table: {
      columns: [
        ["Goal", (row) => row.label],
        MENTIONS_COLUMN,
        DENSITY_COLUMN,
        ["Passages", (row) => whole(row.passages)],
        ["Claimed", (row) => yesNo(row.claimed)],
        ["Addressed", (row) => yesNo(row.addressed)],
      ],
      rows,
      open: (row) => openGoal([report], row.goal),
    },
  });
}

function companyYears(company) {
  const years = byYear(REPORTS.filter((report) => report.company === company));
  if (years.length < 2) return "";
  return dataTable({
    columns: [
      YEAR_COLUMN,
      ["Status", ({ report }) => report?.status ?? "no report"],
      MENTIONS_COLUMN,
      WORDS_COLUMN,
      DENSITY_COLUMN,
      ["Goals claimed", ({ report }) => whole(report?.goals_claimed ?? null)],
      ["Goals addressed", ({ report }) => whole(report?.goals_addressed ?? null)],
    ],
    rows: years.map(({ year, members }) => ({ year, report: members[0], ...pooled(members) })),
    textColumns: 2,
  });
}

function showCompany() {
  setOptions(
    byId("company-choice"),
    view.reports.map(({ id, label }) => [id, label]),
  );
  const report = REPORTS[byId("company-choice").value];
  byId("company-name").textContent = report?.label ?? "No report is selected";
  byId("company-status").textContent = [
    report?.flagged ? `${MARK} Status: ${statusText(report)}.` : report?.message,
    report && !report.counted && "It has no figures, which is not the same as no mention.",
  ]
    .filter(Boolean)
    .join(" ");
  byId("company-years").replaceChildren(report ? companyYears(report.company) : "");
  byId("company-figures").hidden = !report?.counted;
  if (!report?.counted) return;

  const figures = pooled([report]);
  setTotals(byId("company-totals"), [
    ["Pages", whole(report.pages - (view.withoutTables ? report.table_pages : 0))],
    ["Words", whole(figures.words)],
    ["Mentions", whole(figures.mentions)],
    ["Density", decimal(figures.density)],
    ["Goals claimed", whole(report.goals_claimed)],
    ["Goals addressed", whole(report.goals_addressed)],
  ]);
  showCompanyGoals(report);
  companyTermFigure.show({
    title: "The report’s terms",
    scope: reportInFull(report),
    ...termContent([report], termTotals([report]), GOALS.length),
  });
}

function goToCompany(report) {
  byId("company-choice").value = report.id;
  showCompany();
  byId("company").scrollIntoView();
  byId("company-name").focus({ preventScroll: true });
}

byId("company-choice").onchange = showCompany;
