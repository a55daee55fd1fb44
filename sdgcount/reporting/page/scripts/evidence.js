// What the drawer shows behind each figure.

const subheading = (text) => element("h3", {}, text);
const summaryLine = (text) => element("p", { class: "summary" }, text);
const isShown = (item) => !(view.withoutTables && inTable(item));

const DOUBTS = {
  "other language":
    "It is mostly in another language than the term list, so few or no mentions are not silence.",
  "cut short": "The end of its section is missing, so its figures are too low.",
  unread: "Some pages could not be read, so its figures may be too low.",
};

/** Why the figures of a single report call for care. */
function doubtText(report) {
  const doubts = Object.keys(DOUBTS).filter((status) => report.status.includes(status));
  return joined([
    report.flagged ? `${MARK} Status: ${statusText(report)}.` : report.message,
    ...(report.counted ? doubts.map((status) => DOUBTS[status]) : []),
    !report.counted && "It has no figures, which is not the same as no mention.",
    report.counted && !report.usable && "The panel and the trends leave it out.",
  ]);
}

function openEvidence(title, reports, ...content) {
  const doubt = reports.length === 1 && reports[0].flagged && notice(doubtText(reports[0]));
  const isNamed = reports.length !== 1 || title.includes(reports[0].label);
  openDrawer(isNamed ? title : `${title} · ${reports[0].label}`, doubt, ...content);
}

const termMentions = (reports, { id, term, goal }) =>
  countedList(reports, {
    noun: "mention",
    remark: tablesRemark(),
    countOf: (report) => termCount(report, id),
    itemsOf: (report) => quotesOf(report, "mention", (item) => item.term === id && isShown(item)),
    argument: `${JSON.stringify(term)}${goal ? ` --goal ${goal}` : ""}`,
  });

function openTerm(reports, term) {
  const forms = term.forms.length && `Also counts ${listed(term.forms.map((f) => `“${f}”`))}.`;
  openEvidence(
    `“${term.term}” · ${goalTitle(goalOf(term.goal))}`,
    reports,
    forms && element("p", { class: "note" }, forms),
    ...termMentions(reports, term),
  );
}

/** A goal's mentions, which the reader can narrow to one of its terms. */
function goalMentions(reports, goal) {
  const ofGoal = () =>
    countedList(reports, {
      noun: "mention",
      remark: tablesRemark(),
      countOf: (report) => figureOf(report.goals[goal], "mentions"),
      itemsOf: (report) => quotesOf(report, "mention", (one) => one.goal === goal && isShown(one)),
      argument: goal ? `--goal ${goal}` : "TERM",
    });
  const body = element("div", {}, ...ofGoal());
  const chips = element("div", { class: "chips", role: "group", "aria-label": "Terms" });
  const chip = (label, content, pressed) => {
    const press = ({ currentTarget }) => {
      for (const other of chips.children) other.ariaPressed = other === currentTarget;
      body.replaceChildren(...content());
    };
    return button(label, press, { "aria-pressed": pressed });
  };
  const terms = termTotals(reports).filter((term) => term.goal === goal);
  chips.hidden = terms.length < 2;
  chips.append(chip("All terms", ofGoal, true));
  for (const term of terms) {
    chips.append(
      chip(`${term.term} · ${whole(term.mentions)}`, () => termMentions(reports, term), false),
    );
  }
  arrowKeys([...chips.children], 1);
  return [chips, body];
}

/** Whether a report claims and addresses a goal, in a few words. */
function standing({ claimed = null, addressed = null, unsupported }) {
  if (unsupported) return "claimed, unsupported";
  return joined([claimed && "claimed", addressed && "addressed"], ", ");
}

function standingInFull(report, goal) {
  const { claimed, addressed, unsupported, passages } = report.goals[goal];
  const claim =
    { 1: "Claimed", 0: "Not claimed" }[claimed] ?? "Claim unknown, as icons were not read";
  if (addressed === null) return `${claim}.`;
  const verdict = addressed ? "Addressed" : unsupported ? "Unsupported" : "Not addressed";
  const share = `${whole(passages)} of ${some(report.passages, "passage")}`;
  return `${claim}. ${verdict}: ${share} ${passages === 1 ? "is" : "are"} about this goal.`;
}

/** The icons and sentences by which a report claims a goal. */
function claimPlaces(report, goal) {
  const cited = quotesOf(report, "reference", (item) => item.goal === goal);
  return [...iconsOf(report).filter((icon) => icon.goal === goal), ...cited];
}

function claimSample(items, rows, goal) {
  const held = items.filter(({ role }) => role === "reference").length;
  return sampleNotice(held, sum(rows, "references"), `--goal ${goal}`);
}

function claimVerdict(report, goal) {
  const [row, items] = [report.goals[goal], claimPlaces(report, goal)];
  const text = standingInFull(report, goal);
  return [
    element("p", { class: row.unsupported ? "verdict unsupported" : "verdict" }, text),
    claimSample(items, [row], goal),
    sentenceList(items),
  ];
}

/** Of one report, it starts with the claim. */
function openGoal(reports, goal) {
  const [report] = reports;
  const claim = reports.length === 1 && goal && report.counted;
  openEvidence(
    goalTitle(goalOf(goal)),
    reports,
    ...(claim
      ? [...claimVerdict(report, goal), tablesNote(), subheading(labelOf("mentions"))]
      : []),
    ...goalMentions(reports, goal),
  );
}

const tablesNote = () => view.withoutTables && element("p", { class: "note" }, TABLES_STAY);
const unsupportedFirst = (a, b) => descending(a.unsupported, b.unsupported);

/** Who claims a goal. */
function openGoalClaims(reports, goal, summary) {
  const claiming = reports.filter(({ goals }) => goals[goal].claimed);
  claiming.sort((a, b) => unsupportedFirst(a.goals[goal], b.goals[goal]));
  const items = claiming.flatMap((report) => claimPlaces(report, goal));
  const unsupported = claiming.filter(({ goals }) => goals[goal].unsupported).map(withStatus);
  const rows = claiming.map(({ goals }) => goals[goal]);
  openEvidence(
    `Claims of ${goalTitle(goalOf(goal))}`,
    reports,
    summaryLine(summary),
    unsupported.length &&
      element("p", { class: "verdict unsupported" }, `Unsupported in ${listed(unsupported)}.`),
    tablesNote(),
    claimSample(items, rows, goal),
    sentenceList(items, (report) => `${withStatus(report)} · ${standing(report.goals[goal])}`),
  );
}

/** What a report claims and addresses. */
function openReportClaims(report) {
  const claims = goalsWith(report, "claimed").map((goal) => report.goals[goal]);
  const named = (name) => {
    const [goals, total] = [goalsWith(report, name), report[`goals_${name}`]];
    const text = goals.length ? joined([total === null && "at least", listed(goals)]) : "none";
    return `${labelOf(`goals_${name}`)}: ${total === null && !goals.length ? "unknown" : text}.`;
  };
  openEvidence(
    `Claims of ${report.label}`,
    [report],
    ...["unsupported", "claimed", "addressed"].map((name) => summaryLine(named(name))),
    tablesNote(),
    ...claims
      .sort(unsupportedFirst)
      .flatMap(({ goal }) => [subheading(goalTitle(goalOf(goal))), ...claimVerdict(report, goal)]),
  );
}

/** The goal sentences that each measure counts. */
const KINDS_OF_SENTENCE = {
  sentences: () => true,
  specific: (item) => item.specific,
  quantified: (item) => item.quantified,
  dated_targets: (item) => item.depth === DEPTHS.length - 1,
  done: (item) => STANCES[item.stance] === "done",
  planned: (item) => STANCES[item.stance] === "planned",
};

const deepestFirst = (items) => items.sort((a, b) => b.depth - a.depth);
const onceEach = (items) => [...new Map(items.map((item) => [item.number, item])).values()];

/** Of one goal, or without `goal` of any. */
const goalSentences = (report, goal, name) =>
  countedList([report], {
    noun: "sentence",
    countOf: () => (goal ? report.goals[goal] : report)[name],
    itemsOf: () => {
      const wanted = (item) => (!goal || item.goal === goal) && KINDS_OF_SENTENCE[name](item);
      const items = quotesOf(report, "goal_sentence", wanted);
      return deepestFirst(goal ? items : onceEach(deepestFirst(items).reverse()));
    },
    argument: `--depth N${goal ? ` --goal ${goal}` : ""}`,
  });

/** The sentence that earned a goal its depth comes first. */
function openDepth(report, goal) {
  const { depth } = report.goals[goal];
  const text = `${labelOf("depth")} ${depth}: ${DEPTHS[depth]}.`;
  openEvidence(
    goalTitle(goalOf(goal)),
    [report],
    element("p", { class: "verdict" }, joined([text, depth && "The first sentence earned it."])),
    ...goalSentences(report, goal, "sentences"),
  );
}

/** A cell of the heat map. */
function openGoalMeasure(report, goal, { name, label }) {
  if (!report.counted) goToCompany(report);
  else if (goalFigureOf(report, goal, name) === null) openGoal([report], goal);
  else if (name === "depth") openDepth(report, goal);
  else if (name in KINDS_OF_SENTENCE) {
    const title = `${label} · ${goalTitle(goalOf(goal))}`;
    openEvidence(title, [report], ...goalSentences(report, goal, name));
  } else openGoal([report], goal);
}

/** Names the page's other companies that have the same words, figures aside. */
function withOtherUsers(items) {
  const wording = ({ text }) => folded(text).replace(/\P{L}/gu, "");
  const users = new Map(items.map((item) => [wording(item), new Set()]));
  for (const report of REPORTS) {
    for (const item of quotesOf(report, "boilerplate"))
      users.get(wording(item))?.add(report.company);
  }
  for (const item of items) {
    const others = [...users.get(wording(item))].filter((name) => name !== item.report.company);
    item.remark = others.length && `word for word also in ${listed(others, 3)}`;
  }
  return items;
}

const sentencesOfRole =
  (role, argument, arranged = (items) => items) =>
  (report) =>
    countedList([report], {
      noun: "sentence",
      countOf: () => report.evidence.totals[role],
      itemsOf: () => arranged(quotesOf(report, role)),
      argument,
    });

function deepestOfEachGoal(report) {
  const held = deepestFirst(quotesOf(report, "goal_sentence"));
  const goals = goalsWith(report, "depth");
  const items = goals.flatMap((goal) => held.find((item) => item.goal === goal) ?? []);
  return [
    summaryLine(`The deepest sentence on each of ${some(goals.length, "goal")}`),
    sampleNotice(items.length, goals.length, "--depth N"),
    sentenceList(deepestFirst(items)),
  ];
}

/** Repetition is a share of words, so the longest sentences weigh most. */
const longestFirst = (items) => items.sort((a, b) => b.text.length - a.text.length);

const BEHIND_MEASURES = {
  depth_score: deepestOfEachGoal,
  cheap_talk: sentencesOfRole("cheap_talk", "--depth 1"),
  reused: sentencesOfRole("reused", "--reused", longestFirst),
  boilerplate: sentencesOfRole("boilerplate", "--boilerplate", (items) =>
    withOtherUsers(longestFirst(items)),
  ),
  ...Object.fromEntries(
    Object.keys(KINDS_OF_SENTENCE).map((name) => [name, (one) => goalSentences(one, 0, name)]),
  ),
};

const OF_CLAIMS = ["goals_referenced", "goals_claimed", "goals_addressed", "goals_unsupported"];

/** What opens the evidence for a figure of a report, if there is any. */
function openerOf(report, { name, label, meaning, format }) {
  if (report[name] === null) return undefined;
  if (OF_CLAIMS.includes(name)) return () => openReportClaims(report);
  if (!(name in BEHIND_MEASURES)) return undefined;
  return () =>
    openEvidence(
      `${label} · ${report.label}`,
      [report],
      element("p", { class: "verdict" }, `${format(report[name])}. ${meaning}.`),
      ...BEHIND_MEASURES[name](report),
    );
}
