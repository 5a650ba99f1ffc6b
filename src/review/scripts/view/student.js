// The open student: what the server wrote, and on top of it what the tutor has typed.

/** @import { Draft, Field } from "../types.js" */

import { stage } from "../../../report/html/scripts/dialog.js";
import { findAll } from "../../../report/html/scripts/dom.js";
import { isBeingSaved, isLeftOver, pointsKey } from "../drafts.js";
import { state } from "../state.js";
import { say } from "../words.js";
import { draftButtons, element, fillIn, setFlags, sourceLines } from "./parts.js";
import { parseNodes, patch } from "./patch.js";

/** Which attempt the stage shows, and as what. */
const onStage = { key: "", html: "" };
/** @type {WeakMap<HTMLElement, Field>} */
const drawnFields = new WeakMap();

/**
 * A regrade may have taken the field away. Its form stays while the tutor types there, and their text still needs a draft.
 * @param {HTMLElement} form
 * @returns {Field | undefined}
 */
export function fieldOf(form) {
  const present = state.student?.fields.find((field) => field.key === form.dataset.key);
  return present ?? drawnFields.get(form);
}

/**
 * @param {string} key
 * @returns {HTMLElement | undefined}
 */
export function formOf(key) {
  return findAll(".field", stage).find((form) => form.dataset.key === key);
}

/** @returns {string} */
function stageHtml() {
  if (state.student) return state.student.html;
  // Copies side by side come with the page.
  const copies = state.anchor && document.getElementById(state.anchor)?.textContent;
  return copies || element("p", { class: "faint" }, say("loading")).outerHTML;
}

/**
 * @param {Draft} draft
 * @param {Field} field
 * @returns {(Node | string)[]}
 */
function noteOn(draft, field) {
  const isOutdated = draft.seen !== state.student?.version;
  const why = isOutdated ? say("old-draft") : draft.problem || say("draft");
  const { value, reason } = field.stored;
  const stored = value && say("stored", { value: reason ? `${value} (${reason})` : value });
  return [`${why} ${stored} `, draftButtons(draft, false)];
}

/**
 * @param {HTMLElement} form
 * @param {Field} field
 * @returns {void}
 */
function drawField(form, field) {
  drawnFields.set(form, field);
  const draft = state.drafts.get(pointsKey(field));
  fillIn(form, draft?.typed ?? field.stored);
  setFlags(form, {
    ready: state.ready === field.key && state.unsettled === 0,
    unsaved: draft,
    saving: draft && isBeingSaved(draft),
    shown: state.showsAllFields,
  });
  const note =
    form.querySelector(".problem") ??
    form.appendChild(element("p", { class: "problem", "data-own": "" }));
  const hasNote = draft && isLeftOver(draft);
  patch(note, hasNote ? element("p", {}, ...noteOn(draft, field)).childNodes : []);
}

/** @returns {void} */
function drawCursor() {
  const current = sourceLines()[state.cursor];
  for (const line of findAll('.listing > [data-state="cursor"]', stage)) {
    if (line !== current) delete line.dataset.state;
  }
  if (current) setFlags(current, { cursor: true });
}

/** @returns {void} */
export function drawStudent() {
  const key = `${state.anchor}/${state.student?.version}`;
  const html = stageHtml();
  if (key !== onStage.key) stage.replaceChildren(...parseNodes(html));
  else if (html !== onStage.html) patch(stage, parseNodes(html));
  Object.assign(onStage, { key, html });

  const forms = new Map(findAll(".field", stage).map((form) => [form.dataset.key, form]));
  for (const field of state.student?.fields ?? []) {
    const form = forms.get(field.key);
    if (form) drawField(form, field);
  }
  drawCursor();
}
