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
const shown = find("#student", HTMLDivElement);
const previous = find("#previous", HTMLButtonElement);
const next = find("#next", HTMLButtonElement);
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
const LETTERS = new Map(
  Object.entries({ ß: "ss", ı: "i", ł: "l", ø: "o", đ: "d", ð: "d", þ: "th", æ: "ae", œ: "oe" }),
);

/** What outlasts a reload. `list` is the one that the tutor came from, and `last` whom they saw last. */
const view = { search: "", column: -1, direction: 1, list: "class", last: "" };
/** A page that can be written on puts its own in their place. */
const hooks = {
  /** @type {(anchor: string) => void} */
  show: (anchor) => void (shown.innerHTML = document.getElementById(anchor)?.textContent ?? ""),
  /** @type {() => void} */
  closed: () => {},
};

/**
 * @param {Partial<typeof view>} changes
 * @returns {void}
 */
function remember(changes) {
  history.replaceState(Object.assign(view, changes), "");
}

/**
 * Lets "muller" find "Müller", and "yilmaz" "Yılmaz".
 * @param {string} text
 * @returns {string}
 */
function fold(text) {
  return text
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/[^\0-~]/g, (letter) => LETTERS.get(letter) ?? letter);
}

/** @returns {void} */
function filter() {
  const words = fold(search.value).split(/\s+/);
  let count = 0;
  for (const row of body.rows) {
    const names = [...row.querySelectorAll("th")].map((cell) => cell.textContent).join(" ");
    const spellings = fold(`${names} ${names.normalize("NFD").replaceAll("\u0308", "e")}`);
    row.hidden = !words.every((word) => spellings.includes(word));
    if (!row.hidden) count += 1;
  }
  find("#shown", HTMLOutputElement).value = String(count);
}

/**
 * An open mark sorts below all others.
 * @param {string} text
 * @returns {number}
 */
function points(text) {
  return text === "?" ? -Number.MAX_VALUE : Number(text.replace(",", "."));
}

/** @returns {void} */
function sort() {
  const heading = headings[view.column];
  if (!heading) return;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", view.direction > 0 ? "ascending" : "descending");

  /** @type {(one: string, other: string) => number} */
  const compare = heading.matches(".points")
    ? (one, other) => points(one) - points(other)
    : collator.compare;
  const keyed = [...body.rows].map((row) => ({
    row,
    key: row.cells[view.column]?.textContent ?? "",
  }));
  keyed.sort((one, other) => view.direction * compare(one.key, other.key));
  // Emptied in one step, because taking rows out one by one is slow in a long table.
  body.replaceChildren();
  for (const { row } of keyed) body.append(row);
}

/**
 * The links of the list that the tutor came from. After a search with one hit, that is the whole class.
 * @returns {HTMLAnchorElement[]}
 */
function links() {
  const list = document.querySelector(`[data-list="${CSS.escape(view.list)}"]`) ?? body;
  const all = [...list.querySelectorAll("a")].filter((link) => link.hash.startsWith("#student-"));
  const found = all.filter((link) => !link.closest("tr")?.hidden);
  return found.length > 1 ? found : all;
}

/**
 * @param {number} step
 * @returns {void}
 */
function move(step) {
  const all = links();
  const link = all[all.findIndex((one) => one.hash === location.hash) + step];
  if (link) goTo(link.hash);
}

/**
 * Unlike following a link, this leaves the keyboard's focus where it is.
 * @param {string} address
 * @returns {void}
 */
function goTo(address) {
  history.replaceState(view, "", address);
  followAddress();
}

/**
 * The address names the open student, so that links, reloading and the back button all work.
 * @returns {void}
 */
function followAddress() {
  const isOpen = /^#(student|copies)-/.test(location.hash);
  remember(isOpen ? { last: location.hash } : {});
  if (!isOpen) return dialog.close();
  const all = links();
  const place = all.findIndex((link) => link.hash === location.hash);
  previous.setAttribute("aria-disabled", String(place < 1));
  next.setAttribute("aria-disabled", String(place + 1 === all.length));
  find("#place", HTMLOutputElement).value = place < 0 ? "" : `${place + 1} / ${all.length}`;
  if (!dialog.open) dialog.showModal();
  hooks.show(location.hash.slice(1));
  dialog.scrollTop = 0;
}

/** @returns {void} */
function returnToLast() {
  const link = links().find((one) => one.hash === view.last);
  link?.closest("details")?.setAttribute("open", "");
  link?.focus();
}

/**
 * Whether the key is meant for the page, and not as text.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function isCommand(event) {
  const takesText =
    event.target instanceof Element &&
    event.target.matches("textarea, select, input:not([inputmode], [type=checkbox])");
  return !takesText && !event.ctrlKey && !event.metaKey && !event.altKey;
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

/** @returns {void} */
function start() {
  Object.assign(view, history.state);
  search.value = view.search;
  sort();
  if (view.search) filter();
  followAddress();
  if (!dialog.open && !location.hash) returnToLast();
}

search.addEventListener("input", () => {
  remember({ search: search.value });
  filter();
});
for (const { cellIndex: column } of headings) {
  headings[column]?.addEventListener("click", () => {
    remember({ column, direction: column === view.column ? -view.direction : 1 });
    sort();
  });
}
for (const button of document.querySelectorAll(".copy"))
  button.addEventListener("click", () => copyOverride(button));
previous.addEventListener("click", () => move(-1));
next.addEventListener("click", () => move(1));
find("#to-source", HTMLButtonElement).addEventListener("click", () => {
  (shown.querySelector(".source .focus") ?? shown.querySelector(".sources h3"))?.scrollIntoView({
    block: "center",
  });
});
find("#close", HTMLButtonElement).addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  history.replaceState(view, "", location.pathname);
  returnToLast();
  hooks.closed();
});
addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement)
    remember({ list: target.closest("[data-list]")?.getAttribute("data-list") ?? "class" });
});
addEventListener("hashchange", followAddress);
addEventListener("keydown", (event) => {
  if (!isCommand(event)) return;
  if (event.key === "/" && !dialog.open) search.focus();
  else if (dialog.open && (event.key === "n" || event.key === "p"))
    move(event.key === "n" ? 1 : -1);
  else return;
  event.preventDefault();
});
addEventListener("beforeprint", () => {
  for (const shared of document.querySelectorAll(".shared")) shared.setAttribute("open", "");
});
