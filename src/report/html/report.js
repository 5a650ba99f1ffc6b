// Sorting, searching and opening a student. The page itself is written by class.rs.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

const body = find("#class tbody", HTMLTableSectionElement);
const headings = [...find("#class thead tr", HTMLTableRowElement).cells];
const search = find("#search", HTMLInputElement);
const dialog = find("#details", HTMLDialogElement);
const previous = find("#previous", HTMLButtonElement);
const next = find("#next", HTMLButtonElement);
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
/** @type {HTMLElement | null} The link that opened the dialog, where the keyboard goes on afterwards. */
let openingLink = null;

/**
 * Lets "muller" find "Müller".
 * @param {string} text
 * @returns {string}
 */
function fold(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @returns {void} */
function filter() {
  const words = fold(search.value).split(/\s+/);
  let shown = 0;
  for (const row of body.rows) {
    const names = fold([...row.querySelectorAll("th")].map((cell) => cell.textContent).join(" "));
    row.hidden = !words.every((word) => names.includes(word));
    if (!row.hidden) shown += 1;
  }
  find("#shown", HTMLOutputElement).value = String(shown);
}

/**
 * An open mark sorts below all others.
 * @param {string} text
 * @returns {number}
 */
function points(text) {
  return text === "?" ? -Number.MAX_VALUE : Number(text.replace(",", "."));
}

/**
 * @param {HTMLTableCellElement} heading
 * @returns {void}
 */
function sortBy(heading) {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");

  /** @type {(one: string, other: string) => number} */
  const compare = heading.matches(".points") ? (one, other) => points(one) - points(other) : collator.compare;
  const keyed = [...body.rows].map((row) => ({ row, key: row.cells[heading.cellIndex]?.textContent ?? "" }));
  keyed.sort((one, other) => direction * compare(one.key, other.key));
  // Emptied in one step, because taking rows out one by one is slow in a long table.
  body.replaceChildren();
  for (const { row } of keyed) body.append(row);
}

/**
 * The address of the student who is `step` rows from the open one, as the table is sorted and searched.
 * @param {number} step
 * @returns {string | undefined}
 */
function neighbour(step) {
  const addresses = [...body.querySelectorAll("tr:not([hidden]) a")].map((link) => link.getAttribute("href"));
  return addresses[addresses.indexOf(location.hash) + step] ?? undefined;
}

/**
 * @param {number} step
 * @returns {void}
 */
function move(step) {
  const address = neighbour(step);
  if (address) location.replace(address);
}

/**
 * The address names the open student, so that links, reloading and the back button all work.
 * @returns {void}
 */
function followAddress() {
  const student = document.getElementById(location.hash.slice(1));
  if (!(student instanceof HTMLScriptElement)) return dialog.close();
  find("#student", HTMLDivElement).innerHTML = student.text;
  previous.setAttribute("aria-disabled", String(!neighbour(-1)));
  next.setAttribute("aria-disabled", String(!neighbour(1)));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

/**
 * @param {Element} button
 * @returns {Promise<void>}
 */
async function copyOverride(button) {
  const override = button.previousElementSibling;
  if (!override) return;
  // If the browser keeps the clipboard closed, the selection is still there to copy.
  getSelection()?.selectAllChildren(override);
  await navigator.clipboard.writeText(override.textContent ?? "");
  button.textContent = button.getAttribute("data-done");
}

search.addEventListener("input", filter);
for (const heading of headings) heading.addEventListener("click", () => sortBy(heading));
for (const button of document.querySelectorAll(".copy")) button.addEventListener("click", () => copyOverride(button));
previous.addEventListener("click", () => move(-1));
next.addEventListener("click", () => move(1));
find("#close", HTMLButtonElement).addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  if (/^#(student|copies)-/.test(location.hash)) history.replaceState(null, "", "#");
  openingLink?.focus({ preventScroll: true });
});
addEventListener("click", (event) => {
  if (event.target instanceof HTMLAnchorElement) openingLink = event.target;
});
addEventListener("hashchange", followAddress);
addEventListener("keydown", (event) => {
  if (event.key !== "/" || dialog.open || event.target === search) return;
  event.preventDefault();
  search.focus();
});
addEventListener("beforeprint", () => {
  for (const shared of document.querySelectorAll(".shared")) shared.setAttribute("open", "");
});
followAddress();
