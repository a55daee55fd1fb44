// The section that describes the whole study, whatever is selected.

const OF_VALIDATION = {
  precision: "Precision",
  recall: "Recall",
  f1: "F1",
  kappa: "Kappa between coders",
  depth_kappa: "Kappa between coders on depth",
  depth_accuracy: "Share with the coders’ depth",
};

/** Fill a part of the section with a table of text, or hide it. */
function showPart(id, titles, rows) {
  const columns = titles.map((title, at) => [title, (row) => row[at]]);
  byId(id).closest(".part").hidden = !rows.length;
  byId(id).append(dataTable({ columns, rows, textColumns: titles.length }));
}

function showFlow() {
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
}

function leftOutFiles() {
  const { number, files } = DATA.unnamed;
  const unnamed = "No row of the pages file names it";
  const unlisted = DATA.selection
    ? "not named on a page of some reports only"
    : "extract again for their names";
  const reason = (report) =>
    `${report.counted ? "Counted, but not in the panel" : "Not counted"}: ${statusText(report)}`;
  return [
    ...REPORTS.filter((report) => !report.usable).map((report) => [
      report.files.join(", ") || GAP,
      report.name,
      reason(report),
    ]),
    ...files.map((file) => [file, GAP, unnamed]),
    ...(number > files.length ? [[`${some(number, "file")} (${unlisted})`, GAP, unnamed]] : []),
  ];
}

function showValidation() {
  const rows = DATA.validation;
  byId("validation").closest(".part").hidden = !rows.length;
  const estimate = (row) => {
    if (!row) return "";
    const interval = row.low !== null && `(${decimal(row.low)} to ${decimal(row.high)})`;
    return joined([decimal(row.value), interval, `n = ${whole(row.n)}`], `${NO_BREAK} `);
  };
  const column = (measure) => [
    OF_VALIDATION[measure] ?? measure,
    (goal) => estimate(rows.find((row) => row.measure === measure && row.goal === goal)),
  ];
  const columns = [
    ["Goal", (goal) => (goal === "all" ? "All goals" : goalOf(goal).label)],
    ...distinct(rows.map(({ measure }) => measure)).map(column),
  ];
  const goals = distinct(rows.map(({ goal }) => goal));
  byId("validation").append(dataTable({ columns, rows: goals, textColumns: columns.length }));
}

function showMethod() {
  showFlow();
  showPart("left-out", ["File", "Report", "Reason"], leftOutFiles());
  showPart(
    "unread",
    ["Report", "File", "PDF pages", "Reason"],
    REPORTS.flatMap(({ name, unread }) =>
      unread.map(([file, reason, pages]) => [name, file, inRanges(pages), capitalised(reason)]),
    ),
  );
  showPart(
    "flagged",
    ["Report", "Status"],
    REPORTS.filter(({ flagged }) => flagged).map((report) => [report.label, statusText(report)]),
  );
  showValidation();
  byId("method-text").textContent = DATA.method;
  if (IS_SAMPLE) {
    const { kept, total } = DATA.evidence;
    byId("sample-notice").textContent =
      `To stay small, this page holds a sample of the sentences: ${whole(kept)} of the ` +
      `${whole(total)} places behind its figures. It favours the deepest sentence on each goal ` +
      "and the first use of each term, and is not random. The figures count everything.";
  }
}
