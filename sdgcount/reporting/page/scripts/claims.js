// Goals claimed beside goals addressed, for each goal and for each report.

const claimFigure = new Figure("claim-figure", "claims-by-goal");
const gapFigure = new Figure("gap-figure", "claims-by-company");

const CLAIM_COLUMNS = [
  ["Claimed", (row) => whole(row.claimed)],
  ["Addressed", (row) => whole(row.addressed)],
];

const claimSummary = ({ claimed, addressed }, unit) =>
  [claimed, addressed]
    .map(
      (number, at) =>
        `${CLAIM_COLUMNS[at][0]}: ${number === null ? "unknown" : some(number, unit)}.`,
    )
    .join(" ");

function claimContent(rows, most) {
  const isKnown = rows.some((row) => row.claimed !== null || row.addressed !== null);
  return {
    empty: !isKnown && "Neither measure is known for the selected reports.",
    chart: (width) => gapChart(rows.slice(0, GOALS.length), most, width),
  };
}

const claimTable = (title, rows) => ({
  columns: [[title, (row) => row.label + (row.ending ?? "")], ...CLAIM_COLUMNS],
  rows,
  open: (row) => row.open(),
});

function showClaimsByGoal(reports) {
  const rows = goalTotals(reports)
    .filter(({ goal }) => goal)
    .map((row) => {
      const figures = claimSummary(row, "report");
      const open = () => openClaims(`Claims of ${goalTitle(row)}`, figures, reports, row.goal);
      return { ...row, summary: `${goalTitle(row)}. ${figures}`, open };
    });
  claimFigure.show({
    title: "Claims by goal",
    subtitle: `Reports that claim and that address each goal, of ${whole(reports.length)}`,
    ...claimContent(rows, reports.length),
    table: claimTable("Goal", rows),
  });
}

function showClaimsByReport(reports) {
  const rows = reports.map((report) => {
    const row = { claimed: report.goals_claimed, addressed: report.goals_addressed };
    const figures = claimSummary(row, "goal");
    const open = () => openClaims(`Claims of ${report.label}`, figures, [report]);
    const summary = `${report.label}. ${figures}`;
    return { ...row, label: report.company, ending: report.ending, summary, open };
  });
  const excess = (row) => row.claimed - row.addressed;
  const hasBoth = rows.every((row) => row.claimed !== null && row.addressed !== null);
  const key = hasBoth ? excess : (row) => row.addressed ?? row.claimed;
  rows.sort((a, b) => descending(key(a), key(b)));
  const order = hasBoth ? "by how far claims exceed the text" : "most first";
  const extent =
    rows.length > GOALS.length ? `: first ${GOALS.length} of ${whole(rows.length)}` : "";
  gapFigure.show({
    title: "Claims by report",
    subtitle: `Number of goals, ${order}${extent}`,
    ...claimContent(rows, GOALS.length),
    table: claimTable("Report", rows),
  });
}

function showClaims() {
  const reports = counted(view.reports);
  const unread = reports.filter((report) => report.goals_claimed === null).length;
  byId("claims-notice").textContent = [
    unread && `Icons were not read in ${some(unread, "report")}, so claims are unknown, not zero.`,
    !DATA.weighted &&
      `The term list “${DATA.list}” has no weights, so goals addressed are not measured.`,
    view.withoutTables && "These measures always include prescribed tables.",
  ]
    .filter(Boolean)
    .join(" ");
  showClaimsByGoal(reports);
  showClaimsByReport(reports);
}
