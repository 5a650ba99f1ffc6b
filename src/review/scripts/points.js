// Typing and saving points and their reason.

/** @import { Field, PointsDraft, Student, TypedPoints } from "./types.js" */

import { stage } from "../../report/html/scripts/dialog.js";
import {
  blankDraft,
  draftsOf,
  earlierVersion,
  firstReadyField,
  isLeftOver,
  pointsKey,
  saysTheSame,
} from "./drafts.js";
import { goToNextOpen } from "./loading.js";
import { refuseDraft, saveDraft, waitsForHandover } from "./saving.js";
import { state, tell } from "./state.js";
import { dropDraft, keepDraft } from "./storage.js";
import { control } from "./view/parts.js";
import { fieldOf, formOf } from "./view/student.js";
import { say } from "./words.js";

const MILLISECONDS_TO_NOTICE = 800;

/** As `parse_amount` in `changes/planner.rs` reads it, which has the last word. */
export const AMOUNT = /^[+-]?(\d+[.,]?\d*|[.,]\d+)\s*%?$/;

/**
 * @param {Element} form
 * @returns {TypedPoints}
 */
export function readPoints(form) {
  // A reason is one line wherever students read it.
  const reason = control(form, "reason").value.replace(/[\n\t]/g, " ");
  return { value: control(form, "value").value, reason };
}

/**
 * The one that the field has, or else a new one that says what is stored.
 * @param {Field} field
 * @returns {PointsDraft}
 */
function draftFor(field) {
  const draft = state.drafts.get(pointsKey(field));
  if (draft?.kind === "points") return draft;
  const blank = blankDraft(pointsKey(field), state.student);
  return { ...blank, kind: "points", typed: field.stored, field };
}

/**
 * Lets the draft replace what this `student` has now.
 * @param {PointsDraft} draft
 * @param {Student | null} student
 * @returns {void}
 */
export function rebasePoints(draft, student) {
  const field = student?.fields.find((one) => one.key === draft.field.key);
  if (student?.anchor !== draft.student || !field) return;
  Object.assign(draft, { field, seen: student.version });
}

/**
 * A draft that was refused, or typed for another attempt, stands beside what the tutor now sees.
 * @param {PointsDraft} draft
 * @returns {void}
 */
export function takeUpPoints(draft) {
  if (draft.problem || draft.seen !== state.student?.version) rebasePoints(draft, state.student);
}

/**
 * @param {HTMLElement} form
 * @returns {void}
 */
export function typePoints(form) {
  const field = fieldOf(form);
  if (!field) return;
  const draft = draftFor(field);
  takeUpPoints(draft);
  Object.assign(draft, { typed: readPoints(form), problem: "", wasAsked: false });
  state.typing = draft.key;
  const isStored = saysTheSame(draft.typed, field.stored) && !state.sending.has(draft.key);
  if (isStored) dropDraft(draft);
  else keepDraft(draft);
  if (isStored && state.status.isBad) tell("");
}

/**
 * What is wrong with it, so that the tutor hears before they go on.
 * @param {PointsDraft} draft
 * @returns {string}
 */
function problemOf({ typed, field }) {
  const value = typed.value.trim();
  const reason = typed.reason.trim();
  if (!value) return reason && reason !== field.stored.reason ? say("no-points") : "";
  const size = Math.abs(parseFloat(value.replace(",", ".")));
  const points = value.endsWith("%") ? (size * field.full) / 100 : size;
  if (!AMOUNT.test(value) || points > field.max) {
    return say("bad-points", { value, max: field.max });
  }
  return /^[+-]/.test(value) && !field.canAdd ? say("nothing-to-add-to", { value }) : "";
}

/**
 * @param {PointsDraft} draft
 * @param {boolean} [overrule]
 * @returns {void}
 */
export function savePoints(draft, overrule = false) {
  const problem = problemOf(draft);
  if (problem) return refuseDraft(draft, problem);
  if (waitsForHandover(draft)) return;
  saveDraft(
    draft,
    (typed) => ({ kind: "points", targets: [draft.field.target], ...typed, overrule }),
    {
      // What is typed after this save replaces it.
      onSaved: ({ student }) => {
        if (student?.version === draft.seen) rebasePoints(draft, student);
      },
      isInConflict: ({ student }) =>
        student?.fields.find((field) => field.key === draft.field.key)?.isInConflict ?? false,
    },
  );
}

/**
 * @param {HTMLElement} form
 * @returns {void}
 */
export function overruleOthers(form) {
  const field = fieldOf(form);
  if (!field) return;
  state.typing = "";
  savePoints(draftFor(field), true);
}

/**
 * Saves what was typed since the tutor came to the field. An older draft is saved only when they ask.
 * @returns {void}
 */
export function leaveField() {
  const draft = state.drafts.get(state.typing);
  state.typing = "";
  if (draft?.kind !== "points") return;
  savePoints(draft);
  state.ready = firstReadyField();
}

/**
 * Wrong points are selected only after a pause. Keys that were typed ahead, for the next field, must not replace them.
 * @param {HTMLElement} box
 * @returns {void}
 */
function askAgain(box) {
  if (!(box instanceof HTMLInputElement)) return;
  const refused = box.value;
  box.focus();
  // Words are worth more than the one key that would replace them.
  if (/\p{L}{2}/u.test(refused)) return;
  setTimeout(() => {
    if (document.activeElement === box && box.value === refused) box.select();
  }, MILLISECONDS_TO_NOTICE);
}

/**
 * Enter goes on to the next open field, and after the last to the next student who needs a person.
 * @param {HTMLElement} form
 * @returns {void}
 */
export function finishField(form) {
  const field = fieldOf(form);
  const draft = field && state.drafts.get(pointsKey(field));
  state.typing = "";
  if (draft?.kind === "points") {
    takeUpPoints(draft);
    savePoints(draft);
    if (problemOf(draft)) return askAgain(control(form, "value"));
  }
  stage.focus({ preventScroll: true });
  state.ready = firstReadyField();
  formOf(state.ready)?.scrollIntoView({ block: "nearest" });
  const hasDrafts = state.student && draftsOf(state.student).some(isLeftOver);
  const isFinished = !state.ready && !hasDrafts && earlierVersion() === undefined;
  if (draft && field?.isOpen && isFinished) goToNextOpen();
}

/**
 * @param {string} key
 * @returns {void}
 */
export function focusField(key) {
  const form = formOf(key);
  const box = form && control(form, "value");
  if (!(box instanceof HTMLInputElement)) return;
  box.focus();
  box.select();
}
