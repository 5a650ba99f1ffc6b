// Giving points and writing comments. It follows report.js, and pages.rs writes its forms.

/** @typedef {{ name: string, text: string, case: string, deduct: string, uses: number, was: string[] }} Item */
/** @typedef {{ html: string | null, open: string[], items: Item[], warning: string | null, mark?: string, undo?: object }} Answer */
/** @typedef {{ file: string, line: number, text: string, deduct: string, case: string, item?: Item }} Writing */

const MOST_OFFERS = 6;
const MOST_UNDOS = 50;
const banner = find("#marking", HTMLElement);
const notice = find("#status", HTMLElement);
/** @type {Record<string, string>} */
const words = JSON.parse(banner.dataset.words ?? "{}");
/** @type {Answer} */
let known = { html: null, open: [], items: [], warning: null };
/** The student who is drawn. While the next one loads, the address already names that one. */
let drawn = "";
let cursor = -1;
let isDrawing = false;
let hasChanged = false;
/** What was saved last. It stays in view while the next student is shown. */
let news = "";
/** Requests go out one after the other, so that each sees what the one before has done. */
let queue = Promise.resolve();

/** @type {(text: string, isBad?: boolean) => void} */
const tell = (text, isBad = false) => {
  (dialog.open ? find("#place", HTMLElement) : banner).after(notice);
  notice.textContent = text;
  notice.classList.toggle("bad", isBad);
};

/** @type {(work: () => Promise<unknown>) => void} */
function later(work) {
  queue = queue
    .then(work)
    .then(undefined, (error) => tell(String(error.message), true))
    .then(() => {});
}

/**
 * @param {string} page
 * @param {object} [request]
 * @returns {Promise<Answer>}
 */
async function ask(page, request) {
  const sent = fetch(page, request && { method: "POST", body: JSON.stringify(request) });
  const response = await sent.catch(() => Promise.reject(new Error(words["no-server"])));
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * What is typed and not yet saved stays in the browser, under the student and the sources that it is about.
 * @param {string} name
 * @param {string | null} [text]
 * @returns {string | null}
 */
function draft(name, text) {
  const key = [banner.dataset.drafts, drawn, name].join("/");
  if (text === null) localStorage.removeItem(key);
  else if (text !== undefined) localStorage.setItem(key, text);
  return localStorage.getItem(key);
}

/** @type {() => { undo: object, anchor: string }[]} */
const undos = () => JSON.parse(sessionStorage.getItem(location.pathname) ?? "[]");
/** @type {(all: object[]) => void} */
const keepUndos = (all) =>
  sessionStorage.setItem(location.pathname, JSON.stringify(all.slice(-MOST_UNDOS)));
/** @type {(selector: string) => HTMLElement[]} */
const allShown = (selector) =>
  [...shown.querySelectorAll(selector)].flatMap((one) => (one instanceof HTMLElement ? [one] : []));
/** @type {(form: Element, name: string) => HTMLInputElement | null} */
const part = (form, name) => form.querySelector(`[name="${name}"]`);
/** @type {(form: Element) => HTMLInputElement[]} */
const inputs = (form) => [...form.querySelectorAll("input")];
/** @type {(input: HTMLInputElement) => string} */
const keyOf = (input) => `${seen()}/${input.form?.dataset.key}/${input.name}`;
/** @type {(input: HTMLInputElement) => boolean} */
const isUnsaved = (input) => input.value.trim() !== input.defaultValue;
const lines = () => allShown(".source .listing > span");
const seen = () => allShown(".panel")[0]?.dataset.seen;

/**
 * Draws a student anew, and keeps all that the tutor is in the middle of.
 * @type {(anchor: string, answer: Answer) => void}
 */
function draw(anchor, answer) {
  known = answer;
  if (location.hash !== `#${anchor}`) return;
  const [isSame, active] = [drawn === anchor, document.activeElement];
  const focus = active instanceof HTMLInputElement && active.form?.dataset.key ? keyOf(active) : "";
  const scrolls = allShown(".student > *").map((column) => column.scrollTop);
  const wasUnfolded = isSame && allShown(".further[open]").length > 0;
  isDrawing = true;
  shown.innerHTML = answer.html ?? "";
  [drawn, shown.inert, isDrawing] = [anchor, false, false];
  const fields = allShown(".field").flatMap(inputs);
  for (const input of fields) {
    input.value = draft(keyOf(input)) ?? input.defaultValue;
    input.classList.toggle("unsaved", isUnsaved(input));
  }
  allShown(".further")[0]?.toggleAttribute(
    "open",
    wasUnfolded || allShown(".further .unsaved").length > 0,
  );
  if (isSame)
    allShown(".student > *").forEach((column, index) => (column.scrollTop = scrolls[index] ?? 0));
  setCursor(
    isSame
      ? cursor
      : Math.max(
          lines().findIndex((line) => line.matches(".focus")),
          0,
        ),
    !isSame && innerWidth > 960,
  );
  const resumed = isSame ? fields.find((input) => keyOf(input) === focus) : undefined;
  if (resumed && active instanceof HTMLInputElement) {
    resumed.focus({ preventScroll: true });
    resumed.setSelectionRange(active.selectionStart, active.selectionEnd);
  } else if (document.activeElement !== next && document.activeElement !== previous) {
    focusField();
  }
  const writing = draft("comment");
  if (writing) openEditor(JSON.parse(writing));
}

/** @type {() => void} */
function focusField() {
  const input =
    shown.querySelector(".field.wanted input") ?? shown.querySelector(".panel > .fields input");
  (input instanceof HTMLInputElement ? input : next).focus({ preventScroll: true });
  if (input instanceof HTMLInputElement) input.select();
}

/** @type {(first: string) => void} */
function tellProgress(first) {
  news = first;
  tell(
    [first, `${known.open.length} ${words.left}`, known.warning].filter(Boolean).join(" · "),
    Boolean(known.warning),
  );
}

/**
 * `saved` forgets the drafts. If saving fails they stay, and the page shows what the files hold now.
 * @param {object} change
 * @param {() => void} [saved]
 * @returns {Promise<void>}
 */
async function save(change, saved) {
  const anchor = dialog.open ? drawn : "";
  const answer = await ask("change", { change, show: anchor }).catch(async (error) => {
    if (anchor)
      await ask(anchor).then(
        (current) => draw(anchor, current),
        () => {},
      );
    shown.inert = false;
    throw new Error(`${words["not-saved"]} ${error.message}`);
  });
  hasChanged = true;
  saved?.();
  if (!("edit" in change)) keepUndos([...undos(), { undo: answer.undo, anchor }]);
  draw(anchor, answer);
  tellProgress(
    [words["edit" in change ? "undone" : "saved"], answer.mark].filter(Boolean).join(": "),
  );
}

/**
 * @param {string | undefined} key
 * @param {boolean} [overrule]
 * @returns {Promise<void>}
 */
async function saveField(key, overrule = false) {
  const form = allShown(".field").find((one) => one.dataset.key === key);
  const [value, reason] = form ? inputs(form) : [];
  if (
    !form ||
    !value ||
    !reason ||
    !(overrule || isUnsaved(value) || (value.value && isUnsaved(reason)))
  )
    return;
  const sent = inputs(form).map((input) => [keyOf(input), input.value]);
  const change = {
    kind: "points",
    targets: [JSON.parse(form.dataset.target ?? "")],
    value: value.value,
    reason: reason.value,
    overrule,
  };
  await save(change, () =>
    sent.forEach(([name = "", text]) => draft(name) === text && draft(name, null)),
  );
}

/** @type {() => Promise<void>} */
async function saveFields() {
  for (const form of allShown(".field:has(.unsaved)")) await saveField(form.dataset.key);
}

/**
 * Enter goes on to the next open field, and after the last to the next student who needs a person.
 * @type {(form: HTMLElement) => void}
 */
function finishField(form) {
  const following = allShown(".field.wanted").find(
    (other) => other !== form && !part(other, "value")?.value,
  );
  if (following) part(following, "value")?.focus();
  const wasOpen = known.open.includes(drawn);
  // What is typed ahead must not land on this student.
  shown.inert = !following && wasOpen && Boolean(part(form, "value")?.value);
  later(async () => {
    // The following field may be half typed by the time that this runs.
    await (following ? saveField(form.dataset.key) : saveFields());
    if (!following && wasOpen && !known.open.includes(drawn) && !draft("comment") && goToNextOpen())
      return;
    if (shown.inert) [shown.inert] = [false, focusField()];
  });
}

/** @type {() => boolean} */
function goToNextOpen() {
  const all = [...links(), ...body.querySelectorAll("a")].map((link) => link.hash);
  const [place, open] = [all.indexOf(location.hash), new Set(known.open)];
  const found = [...all.slice(place + 1), ...all].find(
    (address) => address !== location.hash && open.has(address.slice(1)),
  );
  if (found) goTo(found);
  return Boolean(found);
}

/**
 * @param {number} index
 * @param {boolean} [scrolls]
 * @returns {void}
 */
function setCursor(index, scrolls = true) {
  const all = lines();
  all[cursor]?.classList.remove("cursor");
  cursor = Math.min(index, all.length - 1);
  all[cursor]?.classList.add("cursor");
  if (scrolls) all[cursor]?.scrollIntoView({ block: "nearest" });
}

/**
 * Empty lines cost no key.
 * @type {(step: number) => void}
 */
function moveCursor(step) {
  const all = lines();
  let index = Math.max(cursor + step, 0);
  while (index > 0 && all[index]?.textContent?.trim() === "") index += Math.sign(step);
  setCursor(index);
}

/** @type {(index: number) => void} */
function commentAt(index) {
  setCursor(index);
  const line = lines()[cursor];
  const place = {
    file: line?.closest("section")?.dataset.file ?? "",
    line: Number(line?.dataset.label),
  };
  if (line)
    openEditor({
      text: "",
      deduct: "",
      case: "",
      ...JSON.parse(draft("comment") ?? "{}"),
      ...place,
    });
}

/** @type {(writing: Writing) => void} */
function openEditor(writing) {
  shown.querySelector(".editor")?.remove();
  const form = find("#editor", HTMLTemplateElement).content.firstElementChild?.cloneNode(true);
  if (!(form instanceof HTMLFormElement)) return;
  const isIt = (/** @type {HTMLElement} */ line) =>
    line.closest("section")?.dataset.file === writing.file &&
    Number(line.dataset.label) === writing.line;
  (lines().find(isIt) ?? lines()[0])?.after(form);
  form.toggleAttribute("data-item", Boolean(writing.item));
  for (const [name, text] of Object.entries({
    text: writing.text,
    deduct: writing.deduct,
    case: writing.case,
  })) {
    const input = part(form, name);
    if (input && text) input.value = text;
  }
  const typed = () => ({
    text: part(form, "text")?.value ?? "",
    deduct: part(form, "deduct")?.value ?? "",
    case: part(form, "case")?.value ?? "",
  });
  const place = { student: drawn, seen: seen(), file: writing.file, line: writing.line };
  /** @type {(rubric?: string) => void} */
  const submit = (rubric) => {
    const { name, was } = writing.item ?? {};
    form.inert = true;
    const change = name
      ? { kind: "item", name, was, typed: typed() }
      : { kind: "comment", place, rubric, typed: typed() };
    later(() => save(change, () => draft("comment", null)).finally(() => (form.inert = false)));
  };
  const offer = () => {
    const wanted = fold(typed().text).split(/\s+/);
    const fitting = known.items
      .filter((item) => wanted.every((word) => fold(item.text).includes(word)))
      .sort((one, other) => other.uses - one.uses);
    form.querySelector(".offers")?.replaceChildren(
      ...fitting.slice(0, MOST_OFFERS).map((item) => {
        const textContent = `${item.uses}× ${item.deduct && `(${item.case} −${item.deduct}) `}${item.text}`;
        return Object.assign(document.createElement("li"), {
          textContent,
          onclick: () => submit(item.name),
        });
      }),
    );
  };
  form.addEventListener("input", () => [
    draft("comment", JSON.stringify({ ...writing, ...typed() })),
    offer(),
  ]);
  form.addEventListener("submit", () => submit());
  form.addEventListener("keydown", (event) => editorKey(event, form));
  offer();
  part(form, "text")?.focus();
  form.scrollIntoView({ block: "nearest" });
}

/** @type {(event: KeyboardEvent, form: HTMLFormElement) => void} */
function editorKey(event, form) {
  const offers = [...form.querySelectorAll("li")].filter((offer) => offer.offsetParent);
  const chosen = offers.findIndex((offer) => offer.matches(".chosen"));
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && offers.length > 0 && event.target instanceof HTMLTextAreaElement) {
    offers.forEach((offer, index) =>
      offer.classList.toggle("chosen", index === Math.min(chosen + step, offers.length - 1)),
    );
  } else if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    if (chosen < 0) form.requestSubmit();
    offers[chosen]?.click();
  } else if (event.key === "Escape") {
    draft("comment", null);
    form.remove();
    focusField();
  } else {
    return;
  }
  event.preventDefault();
}

/** @type {(button: Element | null | undefined) => void} */
function useCommentButton(button) {
  const comment = JSON.parse(button?.closest("footer")?.dataset.comment ?? "null");
  const item = known.items.find((one) => one.name === comment?.rubric);
  if (button?.matches(".edit") && item) openEditor({ ...comment, ...item, item });
  if (button?.matches(".remove"))
    later(() =>
      save({ kind: "uncomment", ...comment, place: { ...comment, student: drawn, seen: seen() } }),
    );
}

/** @type {(form: HTMLFormElement) => void} */
function markTogether(form) {
  const ticked = [...(form.closest("details")?.querySelectorAll("[data-target]:checked") ?? [])];
  const targets = ticked.map((box) => JSON.parse(box.getAttribute("data-target") ?? ""));
  const change = {
    kind: "points",
    targets,
    value: part(form, "value")?.value,
    reason: part(form, "reason")?.value,
    overrule: false,
  };
  later(() => save(change).then(reloadOverview));
}

/** @type {() => void} */
function reloadOverview() {
  if (!hasChanged || dialog.open || notice.matches(".bad")) return;
  sessionStorage.setItem("notice", notice.textContent ?? "");
  location.reload();
}

/** @type {() => Promise<void>} */
async function undo() {
  const last = undos().at(-1);
  if (!last) return tell(words["nothing-to-undo"] ?? "");
  await save(last.undo, () => keepUndos(undos().slice(0, -1)));
  if (last.anchor && location.hash !== `#${last.anchor}`) goTo(`#${last.anchor}`);
  reloadOverview();
}

const showStored = hooks.show;
hooks.show = (/** @type {string} */ anchor) => {
  if (!anchor.startsWith("student-")) return showStored(anchor);
  shown.inert = true;
  later(async () => {
    try {
      await saveFields();
      draw(anchor, await ask(anchor));
      tellProgress(news);
    } catch (error) {
      // The tutor stays with what could not be saved.
      if (drawn) history.replaceState(view, "", `#${drawn}`);
      shown.inert = false;
      throw error;
    }
  });
};
hooks.closed = () =>
  later(async () => {
    banner.after(notice);
    await saveFields();
    [drawn, shown.innerHTML] = ["", ""];
    reloadOverview();
  });

/** @type {(selector: string) => Element | null | undefined} */
const belowCursor = (selector) => lines()[cursor]?.nextElementSibling?.querySelector(selector);
/** @type {Record<string, () => unknown>} */
const KEYS = {
  j: () => moveCursor(1),
  k: () => moveCursor(-1),
  ArrowDown: () => moveCursor(1),
  ArrowUp: () => moveCursor(-1),
  J: () => moveCursor(10),
  K: () => moveCursor(-10),
  c: () => commentAt(cursor),
  e: () => useCommentButton(belowCursor(".edit")),
  x: () => useCommentButton(belowCursor(".remove")),
  o: goToNextOpen,
};

addEventListener("keydown", (event) => {
  const action =
    event.key === "u" ? () => later(undo) : dialog.open && !shown.inert && KEYS[event.key];
  if (!action || !isCommand(event)) return;
  event.preventDefault();
  action();
});
addEventListener("submit", (event) => {
  event.preventDefault();
  if (!(event.target instanceof HTMLFormElement)) return;
  if (event.target.matches(".field")) finishField(event.target);
  if (event.target.matches(".together")) markTogether(event.target);
});
shown.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.form?.matches(".field")) return;
  draft(keyOf(target), target.classList.toggle("unsaved", isUnsaved(target)) ? target.value : null);
});
shown.addEventListener("focusout", ({ target, relatedTarget }) => {
  const form =
    target instanceof HTMLInputElement && target.form?.matches(".field") ? target.form : null;
  const isLeft = relatedTarget instanceof Node && !form?.contains(relatedTarget);
  if (form && isLeft && !isDrawing) later(() => saveField(form.dataset.key));
});
shown.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const line = target.closest(".source .listing > span");
  if (line instanceof HTMLElement && drawn && getSelection()?.isCollapsed)
    commentAt(lines().indexOf(line));
  if (target.matches(".overrule"))
    later(() => saveField(target.closest("form")?.dataset.key, true));
  if (target.matches(".handover button")) {
    const change = {
      kind: "handover",
      student: drawn,
      seen: seen(),
      carries: target.matches(".carry"),
    };
    later(() => save(change));
  }
  useCommentButton(target.closest(".comment button"));
});
find("#undo", HTMLButtonElement).addEventListener("click", () => later(undo));
tell(sessionStorage.getItem("notice") ?? "");
sessionStorage.removeItem("notice");
start();
