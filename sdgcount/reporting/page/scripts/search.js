// Finding a term by its name or any of its forms, however a report may write it.

/** The words alone, as the matcher sees them: no case, hyphens, footnote marks or soft hyphens. */
const asWords = (text) =>
  folded(text.replace(/[⁰¹²³⁴-⁹]/g, " ").replace(/[\u00ad\u200c\u200d\u2060\ufeff]/g, ""))
    .replaceAll("&", " and ")
    .replace(/[^\p{L}\p{N}*]+/gu, " ")
    .trim();

const wordsOfSpellings = new Map();

/** Whether a spelling holds the typed words or, with a `*`, would match them. */
function fits(spelling, typed) {
  if (!wordsOfSpellings.has(spelling)) wordsOfSpellings.set(spelling, asWords(spelling));
  const words = wordsOfSpellings.get(spelling);
  if (words.includes(typed)) return true;
  return words.includes("*") && new RegExp(`^${words.replaceAll("*", "\\S*")}$`).test(typed);
}

/** The list's terms that the text stands for, used or not. */
function termsFitting(text) {
  const typed = asWords(text);
  const isFound = ({ term, forms }) => [term, ...forms].some((one) => fits(one, typed));
  return typed ? [...TERMS.values()].filter(isFound) : [];
}

/** Why nothing was counted for the text, though no term of the list stands for it. */
function unlistedText(text) {
  const typed = asWords(text);
  const isCue = typed && DATA.cues.some((cue) => fits(cue, typed));
  const cue = "The list has it only as a cue, which helps to judge passages.";
  return joined([
    `“${text}” is not a term of the list “${DATA.list}”, so it was not counted.`,
    isCue && cue,
  ]);
}
