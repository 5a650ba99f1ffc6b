// Writing, reusing, rewording and removing line comments.

/** @import { CommentDraft, Place, TypedComment } from "./types.js" */

import { stage } from "../../report/html/scripts/dialog.js";
import {
  blankDraft,
  draftsOf,
  freshKey,
  isLeftOver,
  named,
  placeName,
  saysTheSame,
} from "./drafts.js";
import { perform, refuseDraft, saveDraft, waitsForHandover } from "./saving.js";
import { changed, state } from "./state.js";
import { dropDraft, keepDraft } from "./storage.js";
import { editorForm, offersInView } from "./view/editor.js";
import { control, lineAt, placeOf, sourceLines } from "./view/parts.js";
import { say } from "./words.js";

/**
 * What `forms.rs` says about a stored comment.
 * @typedef {Place & { rubric: string | null, text: string }} Stored
 */

/** @type {TypedComment} */
const NO_COMMENT = { text: "", deduct: "", case: "" };

/**
 * @param {Place} at
 * @param {CommentDraft["item"]} item
 * @returns {CommentDraft}
 */
function newComment({ file, line }, item) {
  return {
    ...blankDraft(freshKey(), state.student),
    kind: "comment",
    typed: item?.before ?? NO_COMMENT,
    place: { file, line },
    code: lineAt({ file, line })?.textContent ?? "",
    item,
  };
}

/**
 * @param {(draft: CommentDraft) => boolean} fits
 * @returns {CommentDraft | undefined}
 */
function unsavedComment(fits) {
  const drafts = state.student ? draftsOf(state.student).filter(isLeftOver) : [];
  return drafts.filter((draft) => draft.kind === "comment").find(fits);
}

/**
 * Moves a draft to the attempt in view: to the nearest line with the same code, if there is one.
 * @param {CommentDraft} draft
 * @returns {void}
 */
export function rebaseComment(draft) {
  if (!state.student) return;
  const item = draft.item && state.student.items[draft.item.name];
  if (draft.item && item && draft.problem) draft.item.was = item.was;
  if (draft.seen === state.student.version) return;
  const distance = (/** @type {Place} */ other) => Math.abs(other.line - draft.place.line);
  const alike = sourceLines()
    .filter((line) => line.textContent?.trim() === draft.code.trim())
    .map(placeOf)
    .filter((other) => other.file === draft.place.file);
  draft.place = alike.sort((one, other) => distance(one) - distance(other))[0] ?? draft.place;
  draft.seen = state.student.version;
}

/**
 * @param {CommentDraft} draft
 * @returns {void}
 */
export function openEditor(draft) {
  rebaseComment(draft);
  state.editor = { draft, chosen: -1 };
  changed();
  control(editorForm, "text").focus();
  editorForm.scrollIntoView({ block: "nearest" });
}

/**
 * What is typed stays as a draft.
 * @returns {void}
 */
export function closeEditor() {
  if (editorForm.contains(document.activeElement)) stage.focus({ preventScroll: true });
  state.editor = null;
}

/**
 * A draft at that line is taken up again.
 * @param {number} index
 * @returns {void}
 */
export function commentAt(index) {
  const line = sourceLines()[index];
  if (!line) return;
  state.cursor = index;
  closeEditor();
  const at = placeOf(line);
  const isHere = (/** @type {CommentDraft} */ draft) =>
    !draft.item &&
    draft.seen === state.student?.version &&
    placeName(draft.place) === placeName(at);
  openEditor(unsavedComment(isHere) ?? newComment(at, null));
}

/** @returns {void} */
export function typeComment() {
  if (!state.editor) return;
  const { draft } = state.editor;
  const typedIn = (/** @type {string} */ name) => control(editorForm, name).value;
  const deduct = typedIn("deduct");
  const typed = { text: typedIn("text"), deduct, case: deduct && typedIn("case") };
  Object.assign(draft, { typed, problem: "", wasAsked: false });
  state.editor.chosen = -1;
  if (saysTheSame(typed, draft.item?.before ?? NO_COMMENT)) dropDraft(draft);
  else keepDraft(draft);
}

/**
 * @param {CommentDraft} draft
 * @returns {void}
 */
export function saveComment(draft) {
  const { item } = draft;
  if (!draft.typed.text.trim()) return refuseDraft(draft, say("no-text"));
  if (item) {
    saveDraft(draft, (typed) => ({ kind: "item", name: item.name, was: item.was, typed }), {
      isInConflict: ({ student }) => (student?.items[item.name]?.wordings.length ?? 0) > 1,
    });
  } else if (!waitsForHandover(draft)) {
    const at = { student: draft.student, seen: draft.seen, ...draft.place };
    saveDraft(draft, (typed) => ({ kind: "comment", place: at, typed }));
  }
}

/**
 * Saves the offer at `index`, or else what is typed. The words that found an offer were only a search.
 * @param {number} index
 * @returns {void}
 */
export function submitEditor(index) {
  if (!state.editor) return;
  const { draft } = state.editor;
  const offer = offersInView()[index]?.typed;
  // A deduction that the tutor has typed beats that of the offer.
  if (offer) draft.typed = draft.typed.deduct ? { ...draft.typed, text: offer.text } : { ...offer };
  const isUntouched = !offer && !state.drafts.has(draft.key);
  if (!isUntouched) saveComment(draft);
  if (isUntouched || draft.typed.text.trim()) closeEditor();
}

/**
 * @param {number} step
 * @returns {void}
 */
export function chooseOffer(step) {
  if (!state.editor) return;
  const last = offersInView().length - 1;
  state.editor.chosen = Math.max(-1, Math.min(state.editor.chosen + step, last));
}

/** @returns {void} */
export function discardComment() {
  if (state.editor) dropDraft(state.editor.draft);
  closeEditor();
}

/**
 * @param {HTMLElement} pressed
 * @returns {Stored}
 */
function storedComment(pressed) {
  return JSON.parse(pressed.closest("footer")?.dataset.comment ?? "");
}

/**
 * A draft that starts from the wording at `index` of the comment that has this button.
 * @param {HTMLElement} pressed
 * @param {number} index
 * @returns {CommentDraft | undefined}
 */
function rewording(pressed, index) {
  const stored = storedComment(pressed);
  const name = stored.rubric ?? "";
  const item = state.student?.items[name];
  const before = item?.wordings[index];
  return item && before && newComment(stored, { name, was: item.was, before });
}

/**
 * @param {HTMLElement} pressed
 * @returns {void}
 */
export function editComment(pressed) {
  closeEditor();
  const { rubric } = storedComment(pressed);
  const draft = unsavedComment((one) => one.item?.name === rubric) ?? rewording(pressed, 0);
  if (draft) openEditor(draft);
}

/**
 * @param {HTMLElement} pressed
 * @returns {void}
 */
export function chooseWording(pressed) {
  const draft = rewording(pressed, Number(pressed.dataset.index));
  if (draft) saveComment(draft);
}

/**
 * @param {HTMLElement} pressed
 * @returns {void}
 */
export function removeComment(pressed) {
  if (!state.student) return;
  const { anchor, name, version } = state.student;
  const { file, line, rubric, text } = storedComment(pressed);
  const at = { student: anchor, seen: version, file, line };
  perform({
    what: named(name, say("removed", { value: placeName(at) })),
    student: anchor,
    change: () => ({ kind: "uncomment", place: at, rubric, text }),
  });
}
