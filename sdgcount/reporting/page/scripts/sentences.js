// The sentences that the page holds, and lists of them.

const SENTENCES_AT_ONCE = 100;
const IS_SAMPLE = DATA.evidence.kept < DATA.evidence.total;

/** What follows the page and the sentence's number in a row of each role. */
const FIELDS = {
  mention: ["goal", "from", "to", "term"],
  reference: ["goal", "from", "to"],
  goal_sentence: ["goal", "depth", "stance", "specific", "quantified"],
};

/** The report's sentences of a role that `wanted` accepts, page by page. */
function quotesOf(report, role, wanted = () => true) {
  const items = (report.evidence?.rows[role] ?? []).map(([place, number, ...cells]) => {
    const item = { report, role, place, number, text: report.evidence.texts[number] };
    FIELDS[role]?.forEach((name, at) => (item[name] = cells[at]));
    return item;
  });
  return items.filter(wanted).sort((a, b) => a.place - b.place);
}

const iconsOf = (report) =>
  (report.evidence?.icons ?? []).map(([goal, place]) => ({ report, role: "icon", goal, place }));

const inTable = ({ report, place }) => report.evidence.tablePages.includes(place);

function sourceOf({ report, place }) {
  for (const [file, first, last] of report.evidence.stretches) {
    const unit = /\.pdf$/i.test(file) ? "PDF page" : "Page";
    if (first + place <= last) return `${unit} ${first + place} · ${file}`;
    place -= last - first + 1;
  }
  return "Page unknown: extract this report again";
}

function wordsOf({ role, text, from, to, goal }) {
  if (role === "icon") return ["Icon of ", element("mark", {}, goalTitle(goalOf(goal)))];
  if (from === undefined) return [text];
  const letters = [...text];
  const part = (...span) => letters.slice(...span).join("");
  return [part(0, from), element("mark", {}, part(from, to)), part(to)];
}

function verdictOf({ goal, depth, stance }) {
  const subject = goal ? `Goal ${goal}, depth` : "Depth";
  return `${subject} ${depth}: ${DEPTHS[depth]}${stance ? `, ${STANCES[stance]}` : ""}`;
}

function sentenceNode(item) {
  const { report, role, number } = item;
  const facts = [
    role === "goal_sentence" && verdictOf(item),
    sourceOf(item),
    role === "reference" && `cites goal ${item.goal}`,
    inTable(item) && "in a prescribed table",
    item.remark,
  ];
  const earlier = role === "reused" && report.evidence.earlier[number];
  const before = earlier === item.text ? "the same words" : earlier;
  return element(
    "div",
    { class: "sentence" },
    element("blockquote", {}, ...wordsOf(item)),
    earlier ? element("p", { class: "earlier" }, `In ${report.year - 1}: ${before}`) : "",
    element("p", {}, joined(facts, " · ")),
  );
}

/** `items` a batch at a time, under a `heading` for each report where there is one. */
function sentenceList(items, heading) {
  const list = element("div");
  let shown = 0;
  const addBatch = () => {
    for (const item of items.slice(shown, shown + SENTENCES_AT_ONCE)) {
      const isNew = heading && item.report !== items[shown - 1]?.report;
      if (isNew) list.append(element("h4", {}, heading(item.report)));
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

/** Says so where the page holds fewer than `total`, and which `show` lists them. */
function sampleNotice(held, total, argument) {
  if (held >= total) return "";
  const command = element("code", {}, `sdgcount show ${argument}`);
  const opening = `This page holds a sample: ${whole(held)} of these ${whole(total)} sentences. `;
  return notice(opening, command, " lists them all.");
}

/**
 * A summary and a list for several reports, those with most first. `kind` has the `noun` for what
 * is listed, `countOf` and `itemsOf` a report, and the `argument` of `sdgcount show`.
 */
function countedList(reports, { noun, countOf, itemsOf, argument, remark = "" }) {
  const counts = new Map(counted(reports).map((report) => [report, countOf(report)]));
  const holders = reports.filter((report) => counts.get(report));
  holders.sort((a, b) => counts.get(b) - counts.get(a));
  const total = holders.reduce((running, report) => running + counts.get(report), 0);
  const items = holders.flatMap(itemsOf);
  const isAlone = reports.length === 1;
  const where = isAlone ? reports[0].label : some(holders.length || counts.size, "report");
  const heading = (report) => `${withStatus(report)} · ${some(counts.get(report), noun)}`;
  const summary = `${total ? some(total, noun) : `No ${noun}`} in ${where}${remark}`;
  return [
    element("p", { class: "summary" }, summary),
    sampleNotice(items.length, total, argument),
    sentenceList(items, !isAlone && heading),
  ];
}
