// Numbers and names as the reader sees them.

const GAP = "–";
const MARK = "*";
const NUMBERS = new Intl.NumberFormat("en");
const DECIMALS = new Intl.NumberFormat("en", { minimumFractionDigits: 2 });

const whole = (number) => (number === null ? GAP : NUMBERS.format(number));
const decimal = (number) => (number === null ? GAP : DECIMALS.format(number));
const yesNo = (flag) => (flag === null ? GAP : flag ? "yes" : "no");
const some = (number, one, many = `${one}s`) => `${whole(number)} ${number === 1 ? one : many}`;
const byText = (a, b) => (a < b ? -1 : a > b ? 1 : 0);

/** For comparing typed text with a name, whatever its case and accents. */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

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
