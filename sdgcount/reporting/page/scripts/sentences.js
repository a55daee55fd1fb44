// The drawer that shows the sentences behind a figure.

const SENTENCES_AT_ONCE = 100;
const IS_SAMPLE = DATA.evidence.kept < DATA.evidence.total;

/** The report's sentences that `wanted` accepts, and for claims its icons. */
function evidenceOf(report, wanted) {
  const { sentences = [], icons = [] } = report.evidence ?? {};
  return [
    ...icons.map(([goal, place]) => ({ report, term: REFERENCE, goal, place })),
    ...sentences.map(([term, goal, place, ...words]) => ({ report, term, goal, place, words })),
  ].filter(wanted);
}

const inTable = ({ report, place }) => report.evidence.tablePages.includes(place);

function sentenceNode(item) {
  const { files, pages } = item.report.evidence;
  const [file, page] = pages[item.place];
  const [before, match, after] = item.words ?? ["Icon of ", goalTitle(goalOf(item.goal)), ""];
  const facts = [
    `${/\.pdf$/i.test(files[file]) ? "PDF page" : "Page"} ${page}`,
    files[file],
    item.words && item.term === REFERENCE && `cites goal ${item.goal}`,
    inTable(item) && "in a prescribed table",
  ];
  return element(
    "div",
    { class: "sentence" },
    element("blockquote", {}, before, element("mark", {}, match), after),
    element("p", {}, facts.filter(Boolean).join(" · ")),
  );
}

/** `items` under their reports' names, a batch at a time. */
function sentenceList(items, heading) {
  const list = element("div");
  let shown = 0;
  const addBatch = () => {
    for (const item of items.slice(shown, shown + SENTENCES_AT_ONCE)) {
      const isNew = item.report !== items[shown - 1]?.report;
      if (isNew) list.append(element("h3", {}, heading(item.report)));
      list.append(sentenceNode(item));
      shown += 1;
    }
    more.textContent = `Show more (${whole(items.length - shown)} left)`;
    more.hidden = shown === items.length;
  };
  const readOn = () => {
    const last = list.lastChild;
    addBatch();
    last.nextSibling.tabIndex = -1;
    last.nextSibling.focus();
  };
  const more = button("", readOn, { class: "more" });
  addBatch();
  return element("div", {}, list, more);
}

function sampleNotice(opening, argument) {
  const command = element("code", {}, `sdgcount show ${argument}`);
  return element("p", { class: "notice" }, `${opening} `, command, " lists them all.");
}

function openDrawer(title, ...content) {
  byId("drawer-title").textContent = title;
  byId("drawer-body").replaceChildren(...content);
  byId("drawer").showModal();
  byId("drawer-body").scrollTop = 0;
}

/** The sentences that `wanted` accepts, of which `countOf` says how many a report has. */
function mentionList(reports, countOf, wanted, showArgument) {
  const counts = new Map(reports.map((report) => [report, countOf(report)]));
  const holders = reports.filter((report) => counts.get(report));
  holders.sort((a, b) => counts.get(b) - counts.get(a));
  const total = holders.reduce((running, report) => running + counts.get(report), 0);
  const items = holders.flatMap((report) => evidenceOf(report, wanted));
  const where = reports.length === 1 ? reports[0].label : some(holders.length, "report");
  const sampled = `This page holds a sample: ${whole(items.length)} of these sentences.`;
  return [
    element(
      "p",
      { class: "summary" },
      total ? `${some(total, "mention")} in ${where}` : "No mention",
    ),
    items.length < total ? sampleNotice(sampled, showArgument) : "",
    sentenceList(items, (report) => `${report.label} · ${some(counts.get(report), "mention")}`),
  ];
}

function termMentions(reports, { id, term, goal }) {
  const argument = `${JSON.stringify(term)}${goal ? ` --goal ${goal}` : ""}`;
  const countOf = (report) => report.counts.get(id);
  return mentionList(reports, countOf, (item) => item.term === id, argument);
}

function openTerm(reports, term) {
  const title = `“${term.term}” · ${goalTitle(goalOf(term.goal))}`;
  openDrawer(title, ...termMentions(reports, term));
}

/** A goal's mentions, which the reader can narrow to one of its terms. */
function openGoal(reports, goal) {
  const withoutTables = view.withoutTables && goal > 0;
  const ofGoal = () =>
    mentionList(
      reports,
      (report) => pooled([report], goal, withoutTables).mentions,
      (item) => item.goal === goal && item.term !== REFERENCE && !(withoutTables && inTable(item)),
      goal ? `--goal ${goal}` : "TERM",
    );
  const body = element("div", {}, ...ofGoal());
  const chips = element("div", { class: "chips", role: "group", "aria-label": "Terms" });
  const chip = (label, content, pressed) => {
    const choose = ({ currentTarget }) => {
      for (const other of chips.children) other.ariaPressed = other === currentTarget;
      body.replaceChildren(...content());
    };
    return button(label, choose, { "aria-pressed": pressed });
  };
  // Counts by term include the tables, so they would not add up to the figure without them.
  const terms = withoutTables ? [] : termTotals(reports).filter((term) => term.goal === goal);
  chips.hidden = terms.length < 2;
  chips.append(chip("All terms", ofGoal, true));
  for (const term of terms) {
    chips.append(
      chip(`${term.term} · ${whole(term.mentions)}`, () => termMentions(reports, term), false),
    );
  }
  arrowKeys([...chips.children], 1);
  const title = goalTitle(goalOf(goal)) + (withoutTables ? ", without prescribed tables" : "");
  openDrawer(title, chips, body);
}

/** Where `reports` claim a goal, or without `goal` any goal. */
function openClaims(title, summary, reports, goal) {
  const wanted = (item) => item.term === REFERENCE && (!goal || item.goal === goal);
  const items = reports.flatMap((report) =>
    evidenceOf(report, wanted).sort((a, b) => a.goal - b.goal || a.place - b.place),
  );
  const sampled = "This page holds every icon, but a sample of the sentences that cite a goal.";
  openDrawer(
    title,
    element("p", { class: "summary" }, summary),
    IS_SAMPLE ? sampleNotice(sampled, `--goal ${goal ?? "N"}`) : "",
    sentenceList(items, (report) => report.label),
  );
}
