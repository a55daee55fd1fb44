// Every choice lives in the address, as in `#claims&from=2020&heat=depth`, and the page is drawn
// from there. So Back, a reload and a mailed link all give controls and figures that agree.

/** The choices. A name without `=` is the section to show. */
const address = () => new URLSearchParams(location.hash.replace(/^#([^=&]*(&|$))?/, ""));
const addressedSection = () => byId(location.hash.match(/^#([^=&]*)(&|$)/)?.[1]);
const addressOf = (section, choices = address()) => `#${joined([section, String(choices)], "&")}`;

let lastGesture = null;

/**
 * Change choices: to a value, a list of values, or with null to the default.
 * Steps of one `gesture`, such as the letters of a search, are one step for Back.
 */
function choose(changes, gesture = null) {
  const choices = address();
  for (const [name, value] of Object.entries(changes)) {
    choices.delete(name);
    for (const one of [value ?? []].flat()) choices.append(name, one);
  }
  if (String(choices) === String(address())) return;
  const method = gesture && gesture === lastGesture ? "replaceState" : "pushState";
  history[method](null, "", addressOf("", choices));
  lastGesture = gesture;
  showChoices();
}

/** Offer `options` in a select, and show and return its choice. `usual` needs no address. */
function chosenIn(select, options, usual = options[0]?.[0], alsoResets = {}) {
  const asked = address().get(select.name);
  const [value] = options.find(([own]) => String(own) === asked) ?? [usual];
  setOptions(select, options);
  select.value = value;
  select.onchange = () =>
    choose({ ...alsoResets, [select.name]: select.value === String(usual) ? null : select.value });
  return value;
}

/** Show and return the choice of a checkbox. */
function tickedIn(box) {
  box.checked = address().has(box.name);
  box.onchange = () => choose({ [box.name]: box.checked ? 1 : null });
  return box.checked;
}

/** Show and return the text of a search field. */
function typedIn(field) {
  const text = address().get(field.name) ?? "";
  if (field.value !== text) field.value = text;
  field.oninput = () => choose({ [field.name]: field.value || null }, field);
  return text.trim();
}
