// Any measure of the panel, such as cheap talk: for each report, each year, and each company's years.

const TOP_REPORTS = 15;
const measureFigure = new Figure("measure-figure");
const meanFigure = new Figure("mean-figure");
const courseFigure = new Figure("course-figure");

const OF_SUBSTANCE = ["cheap_talk", "depth_score", "reused", "boilerplate"];
/** Substance first. Length, mentions and density have their own sections. */
const PANEL_MEASURES = distinct([...OF_SUBSTANCE, ...offered(OF_REPORTS).map(({ name }) => name)])
  .map((name) => OF_REPORTS.get(name))
  .filter(({ name, in_panel }) => in_panel && !OF_REPORTS.has(name + OUTSIDE_TABLES));
const KNOWN_MEASURES = PANEL_MEASURES.filter(wasMeasured);

const NEEDS = {
  cheap_talk: "a count with substance",
  depth_score: "a count with substance, and terms with goals",
  reused: "substance, and a company’s report of the year before",
  boilerplate: "substance, and enough companies to compare",
};

const openerOrCompany = (report, measure) =>
  openerOf(report, measure) ?? (() => goToCompany(report));

function showByReport(measure, subtitle) {
  const { name, label, format } = measure;
  const rows = counted(view.reports).sort(
    (a, b) => b.usable - a.usable || descending(a[name], b[name]),
  );
  const known = usable(rows).filter((report) => report[name] !== null);
  const charted = known.slice(0, TOP_REPORTS);
  const bars = charted.map((report) => ({
    label: report.company,
    ending: report.ending,
    value: report[name],
    text: format(report[name]),
    // A share of a few sentences says little.
    remark: name === "cheap_talk" && some(report.done + report.planned, "sentence"),
    colour: ACCENT,
    summary: `${report.label}: ${label} ${format(report[name])}`,
    open: openerOrCompany(report, measure),
  }));
  const extent =
    known.length > TOP_REPORTS && `The highest ${TOP_REPORTS} of ${whole(known.length)}`;
  const lost = rows.filter((report) => !report.usable).map(withStatus);
  measureFigure.show({
    title: `${label} by report`,
    subtitle: joined([subtitle, extent], ". "),
    note: joined([
      careNote(charted),
      lost.length &&
        `Only in the table, as the panel leaves it out: ${listed(lost, NOTED_REPORTS)}.`,
    ]),
    empty: !known.length && "No selected report has this figure.",
    chart: (width) => barChart(bars, width),
    table: {
      columns: [
        ["Report", (row) => row.label],
        ...KNOWN_MEASURES.map((m) => measureColumn(m.name)),
      ],
      rows,
      open: (report) => openerOrCompany(report, measure)(),
    },
  });
}

function showMeans(measure, subtitle, empty) {
  const decimals = measure.decimals || 2;
  const format = withDecimals(decimals);
  const years = trendYears().map((year) => {
    // Without icons only a yes can be known, so such reports would raise the mean.
    const members = year.members.filter(
      (one) => !measure.needs_icons || one.goals_claimed !== null,
    );
    const values = members.map((report) => report[measure.name]);
    const reports = values.filter((value) => value !== null).length;
    return { ...year, reports, mean: mean(values, decimals) };
  });
  const line = { name: measure.label, values: years.map((year) => year.mean) };
  meanFigure.show({
    title: `${measure.label} by year`,
    subtitle: `${subtitle}. The mean of the reports that have it${measure.needs_icons ? ", and whose icons were read" : ""}`,
    note: yearsNote(years),
    empty,
    chart: (width) => yearChart(years, [line], format, width),
    table: {
      columns: [
        YEAR_COLUMN,
        ["Reports", (row) => whole(row.reports || null)],
        [measure.label, (row) => format(row.mean)],
      ],
      rows: years,
    },
  });
}

function showCourses(measure, subtitle, empty) {
  const { name, label, format } = measure;
  const years = byYear(view.reports).map(({ year }) => year);
  const dated = view.reports.filter(({ year }) => year);
  const all = new Map(companiesOf(dated).map((company) => [company, years.map(() => null)]));
  for (const report of dated) all.get(report.company)[report.year - years[0]] = report;
  const lasting = [...all].filter(([, reports]) => reports.filter(Boolean).length > 1);
  const { rows, extent } = pageOf(lasting, byId("course-page"));
  const single = all.size - lasting.length;
  courseFigure.node.hidden = !lasting.length;
  const valueOf = (report) => (report?.usable ? report[name] : null);
  const most = largest(dated.map(valueOf));
  const latest = (reports) => reports.findLast(Boolean);
  const cell = (company, report, year, reports) => {
    const value = valueOf(report);
    const figure = value === null ? "no figure" : `${label} ${format(value)}`;
    const mark = report?.flagged ? MARK : "";
    return {
      text: report ? (value === null || !measure.decimals ? whole : decimal)(value) + mark : "",
      fill: value ? shadeAt(SHADES, value / most) : BLANK,
      label: report ? `${withStatus(report)}: ${figure}` : `${company} ${year}: no report`,
      open: report ? openerOrCompany(report, measure) : () => goToCompany(latest(reports)),
    };
  };
  const line = ([company, reports]) => ({
    name: company,
    ending: "",
    label: company,
    open: () => goToCompany(latest(reports)),
    cells: reports.map((report, at) => cell(company, report, years[at], reports)),
    totals: [],
  });
  const yearHead = (year) => ({
    text: String(year),
    label: `Select only ${year}`,
    open: () => choose({ from: year, to: year }),
  });
  const yearColumn = (year, at) => [String(year), ([, reports]) => format(valueOf(reports[at]))];
  courseFigure.show({
    title: `${label} by company and year`,
    subtitle: joined([subtitle, "Darker is more", extent], ". "),
    note: joined([
      `A blank is a year without a report. ${GAP} No figure.`,
      single && `Leaves out ${some(single, "company", "companies")} with one report.`,
      careNote(rows.flatMap(([, reports]) => reports.filter(Boolean))),
    ]),
    empty,
    ...gridContent({
      corner: { text: "Company", label: "Pick companies", open: openPicker },
      heads: years.map(yearHead),
      totals: [],
      rows: rows.map(line),
    }),
    table: { columns: [["Company", ([company]) => company], ...years.map(yearColumn)], rows },
  });
}

function showSubstance() {
  const missing = OF_SUBSTANCE.map((name) => OF_REPORTS.get(name)).filter((m) => !wasMeasured(m));
  const needs = missing.map(({ name, label }) => `${label} needs ${NEEDS[name]}.`);
  byId("substance-notice").textContent = missing.length
    ? `Not measured here. ${joined(needs)}`
    : "";
  byId("substance-figures").hidden = !KNOWN_MEASURES.length;
  if (!KNOWN_MEASURES.length) return;
  const options = KNOWN_MEASURES.map(({ name, label }) => [name, label]);
  const measure = OF_REPORTS.get(chosenIn(byId("measure-choice"), options));
  const subtitle = measure.meaning + tablesRemarkOn(measure);
  showByReport(measure, subtitle);
  const hasYears = yearsOf(view.reports).length > 1;
  meanFigure.node.hidden = courseFigure.node.hidden = !hasYears;
  if (!hasYears) return;
  const isKnown = usable(view.reports).some((report) => report[measure.name] !== null);
  const empty = !isKnown && "No selected report has this figure.";
  showMeans(measure, subtitle, empty);
  showCourses(measure, subtitle, empty);
}
