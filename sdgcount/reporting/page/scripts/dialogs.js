// What the company picker and the drawer share.

/** The dialog in which the first press of the latest click fell. */
let pressedIn = null;

/** The second half of a double click that opened a dialog must do nothing in it. */
function ignoreSecondClick(event) {
  const dialog = event.target.closest?.("dialog") ?? null;
  if (event.type === "mousedown" && event.detail < 2) pressedIn = dialog;
  if (event.detail < 2 || dialog === pressedIn) return;
  event.preventDefault();
  event.stopPropagation();
}

for (const type of ["mousedown", "click"]) addEventListener(type, ignoreSecondClick, true);

// A click on the backdrop reaches the dialog itself, whose own area its children cover.
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onmousedown = ({ target }) => {
    if (target === dialog) dialog.close();
  };
}

/** Its body takes the focus, so that the scroll keys move the sentences. */
function openDrawer(title, ...content) {
  byId("drawer-title").textContent = title;
  byId("drawer-body").replaceChildren(...content.filter(Boolean));
  if (!byId("drawer").open) byId("drawer").showModal();
  byId("drawer-body").focus();
  byId("drawer-body").scrollTop = 0;
}

for (const link of document.querySelectorAll("[data-explains]")) {
  const { content, title } = byId(link.dataset.explains);
  link.onclick = () => openDrawer(title, content.cloneNode(true));
}
