// Numbers and names as the reader sees them.

const GAP = "–";
const MARK = "*";
const NO_BREAK = "\u00a0";

/** A function that writes a number with so many decimals. */
function withDecimals(digits) {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const { format } = new Intl.NumberFormat("en", options);
  return (number) => (number === null ? GAP : format(number));
}

const whole = withDecimals(0);
const decimal = withDecimals(2);
const some = (number, one, many = `${one}s`) => `${whole(number)} ${number === 1 ? one : many}`;
const byText = (a, b) => (a < b ? -1 : a > b ? 1 : 0);
const joined = (parts, separator = " ") => parts.filter(Boolean).join(separator);
const capitalised = (text) => text.replace(/^./u, (first) => first.toUpperCase());

/** "A, B and C", or of a long list the first `most` and how many more there are. */
function listed(items, most = Infinity) {
  const more = items.length - most;
  const named = more > 1 ? [...items.slice(0, most), `${whole(more)} more`] : items;
  return joined([named.slice(0, -1).join(", "), String(named.at(-1) ?? "")], " and ");
}

/** Rising numbers as "2, 5–7". */
function inRanges(numbers) {
  const ranges = [];
  for (const number of numbers) {
    if (ranges.at(-1)?.[1] === number - 1) ranges.at(-1)[1] = number;
    else ranges.push([number, number]);
  }
  return ranges.map(([first, last]) => (first < last ? `${first}–${last}` : first)).join(", ");
}

/** For comparing typed text with a name, whatever its case and accents. */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toUpperCase().toLowerCase();

const ruler = document.createElement("canvas").getContext("2d");
const FONT = getComputedStyle(document.body).fontFamily;
const FONT_SIZE = 12;
ruler.font = `${FONT_SIZE}px ${FONT}`;
const textWidth = (text) => ruler.measureText(text).width;

/** `text` shortened to fit `width` pixels. `ending`, such as a year, is never cut. */
function fitted(text, width, ending = "") {
  if (textWidth(text + ending) <= width) return text + ending;
  const letters = [...text].slice(0, width / 3);
  while (letters.length > 1 && textWidth(`${letters.join("")}…${ending}`) > width) letters.pop();
  return `${letters.join("").trimEnd()}…${ending}`;
}

/** `text` as lines of at most `width` pixels. */
function wrapped(text, width) {
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && textWidth(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
