// Who claims which goals, and which claims the text does not support.

const claimFigure = new Figure("claim-figure");
const gapFigure = new Figure("gap-figure");
const VERDICTS = ["unsupported", "claimed", "addressed"];
const FIRST_CLAIM_PAGE = { "claim-rows": null };
const CLAIM_ORDERS = [
  ...VERDICTS.map((name) => [name, labelOf(`goals_${name}`)]),
  ["name", "Company"],
  ...GOALS.map(({ goal, label }) => [goal, label]),
];

/** How many of `rows` have a verdict. Where some are unknown, it is at least so many. */
function tally(rows, name) {
  const number = sum(rows, name);
  const isSure = rows.every((row) => row[name] !== null);
  return { number, text: isSure ? whole(number) : number ? `≥${number}` : GAP };
}

const tallies = (rows) => Object.fromEntries(VERDICTS.map((name) => [name, tally(rows, name)]));
const byTally = (name) => (a, b) => descending(a[name].number, b[name].number);
const mostUnsupported = (a, b) => byTally("unsupported")(a, b) || byTally("claimed")(a, b);
const spoken = ({ text }) => (text === GAP ? "unknown" : text.replace("≥", "at least "));

function claimCaveats(reports) {
  const unread = reports.filter((report) => report.goals_claimed === null).length;
  return joined([
    unread &&
      `Icons were not read in ${some(unread, "report")}: claims that the text makes are counted, ` +
        "and other claims are unknown, not zero. ≥ marks a total that may be higher.",
    !DATA.weighted &&
      `The term list “${DATA.list}” has no weights, so goals addressed and unsupported are not measured.`,
    view.withoutTables && TABLES_STAY,
  ]);
}

/** The study's main finding, in a sentence. Empty where nothing can be said. */
function unsupportedText(reports) {
  const { number, text } = tally(
    reports.flatMap(({ goals }) => goals.slice(1)),
    "unsupported",
  );
  if (text === GAP) return "";
  if (!number) return "No goal is claimed without support.";
  const claimants = reports.filter((report) => goalsWith(report, "unsupported").length).length;
  const who = `${text.includes("≥") ? "At least " : ""}${some(claimants, "report")}`;
  return `${who} ${claimants === 1 ? "claims" : "claim"} ${some(number, "goal")} without support.`;
}

function showClaimsByGoal(reports, empty) {
  const rows = GOALS.map((goal) => {
    const row = { ...goal, ...tallies(reports.map(({ goals }) => goals[goal.goal])) };
    const figures = VERDICTS.map((name) => `${labelOf(name)}: ${spoken(row[name])}`).join(". ");
    const total = `${figures}, of ${some(reports.length, "report")}.`;
    const open = () => openGoalClaims(reports, goal.goal, total);
    return { ...row, summary: `${goalTitle(goal)}. ${total}`, open };
  }).sort(mostUnsupported);
  const bars = rows.map(({ unsupported, claimed, addressed, ...row }) => ({
    ...row,
    value: claimed.number,
    text: claimed.text === GAP ? "claims unknown" : `${claimed.text} claimed`,
    parts: [
      [unsupported.number ?? 0, CONTRAST],
      [claimed.number - unsupported.number, ACCENT],
    ],
    warning: unsupported.number && `${unsupported.text} unsupported`,
    remark: addressed.number !== null && `${addressed.text} addressed`,
  }));
  const key = DATA.weighted && [
    ["■", "Claimed, unsupported", CONTRAST],
    ["■", "Claimed and addressed", ACCENT],
  ];
  claimFigure.show({
    title: "Claims by goal",
    subtitle: `Reports, of ${whole(reports.length)}${DATA.weighted ? ". Most unsupported claims first" : ""}`,
    note: claimCaveats(reports),
    empty,
    chart: (width) => barChart(bars, width, key),
    table: {
      columns: [GOAL_COLUMN, ...VERDICTS.map((name) => [labelOf(name), (row) => row[name].text])],
      rows,
      open: (row) => row.open(),
    },
  });
}

function claimCell(report, goal) {
  const row = report.goals[goal.goal];
  const label = `${report.label}, ${goalTitle(goal)}. ${standingInFull(report, goal.goal)}`;
  const cell = { label, open: () => openGoal([report], goal.goal) };
  if (row.unsupported) return { ...cell, text: String(goal.goal), fill: CONTRAST };
  if (row.claimed) return { ...cell, text: "●", fill: ACCENT };
  if (row.addressed) return { ...cell, text: "○", fill: PALE };
  return { ...cell, text: row.claimed === null ? GAP : "" };
}

function claimOrder(order) {
  if (order === "name") return () => 0;
  if (VERDICTS.includes(order)) return (a, b) => byTally(order)(a, b) || mostUnsupported(a, b);
  const ofGoal = ({ report }, name) => report.goals[order][name];
  return (a, b) =>
    VERDICTS.map((name) => descending(ofGoal(a, name), ofGoal(b, name))).find(Boolean) ?? 0;
}

function showClaimsByReport(reports, empty) {
  const order = chosenIn(byId("claim-order"), CLAIM_ORDERS, undefined, FIRST_CLAIM_PAGE);
  const all = reports.map((report) => ({ report, ...tallies(report.goals.slice(1)) }));
  const { rows, extent } = pageOf(all.sort(claimOrder(order)), byId("claim-page"));
  const totals = VERDICTS.map((name) => [labelOf(`goals_${name}`), (row) => row[name].text]);
  const sortBy = (value) => () => choose({ ...FIRST_CLAIM_PAGE, "claim-order": value });
  const line = (row) => ({
    ...reportRow(
      row.report,
      GOALS.map((goal) => claimCell(row.report, goal)),
      totals.map(([, cell]) => cell(row)),
    ),
    label: `Claims of ${row.report.label}`,
    open: () => openReportClaims(row.report),
  });
  const isUnsure = reports.some((report) => report.goals_claimed === null);
  const key = [
    DATA.weighted && "A goal’s number: claimed, unsupported",
    DATA.weighted ? "● Claimed and addressed" : "● Claimed",
    DATA.weighted && `○ Addressed, ${isUnsure ? "no claim found" : "not claimed"}`,
    isUnsure && `${GAP} Claim unknown`,
  ];
  const named = ({ report }) => goalsWith(report, "unsupported").join(", ");
  gapFigure.show({
    title: "Claims by report",
    subtitle: joined([...key, extent], ". "),
    note: joined([GOAL_KEY, careNote(rows.map(({ report }) => report)), claimCaveats(reports)]),
    empty,
    ...gridContent({
      corner: { text: "Report", label: "Sort by company", open: sortBy("name") },
      heads: GOALS.map((goal) => goalHead(goal, sortBy(goal.goal))),
      totals: totals.map(([title]) => title),
      rows: rows.map(line),
    }),
    table: {
      columns: [["Report", (row) => row.report.label], ["Which are unsupported", named], ...totals],
      textColumns: 2,
      rows: all,
      open: (row) => openReportClaims(row.report),
    },
  });
}

function showClaims() {
  const reports = counted(view.reports);
  const isKnown = ({ goals }) =>
    goals.some((row) => (row.claimed ?? row.addressed ?? null) !== null);
  const empty = !reports.some(isKnown) && "Neither measure is known for the selected reports.";
  byId("claims-finding").textContent = unsupportedText(reports);
  byId("claims-notice").textContent = empty ? claimCaveats(reports) : "";
  showClaimsByGoal(reports, empty);
  showClaimsByReport(reports, empty);
}
