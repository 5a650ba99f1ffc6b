// The marking page. This connects the browser's events to the actions, and the state to the view.

import { stage, startDialog } from "../../report/html/scripts/dialog.js";
import { around } from "../../report/html/scripts/dom.js";
import { startTable } from "../../report/html/scripts/table.js";
import { onClick } from "./buttons.js";
import { closeEditor, submitEditor, typeComment } from "./comments.js";
import { submitGroup, typeInGroup } from "./groups.js";
import { onKey } from "./keys.js";
import { loadShown, watchForChanges } from "./loading.js";
import { finishField, leaveField, typePoints } from "./points.js";
import { changed, onChange, state } from "./state.js";
import { startStorage } from "./storage.js";
import { closeStray, typeStray } from "./stray.js";
import { drawEditor } from "./view/editor.js";
import { drawNotice } from "./view/notice.js";
import { drawOverview } from "./view/overview.js";
import { keepInSight, noteWhatIsInSight } from "./view/sight.js";
import { drawStudent } from "./view/student.js";
import { drawTray } from "./view/tray.js";
import { endWord } from "./word.js";

/**
 * Whichever way the tutor leaves a student, the points in hand are saved and a comment stays as a draft.
 * @param {string} anchor
 * @returns {void}
 */
function showAnchor(anchor) {
  leaveField();
  closeEditor();
  closeStray();
  const isPaging = around(document.activeElement, "#previous, #next") !== null;
  if (anchor && !isPaging) stage.focus({ preventScroll: true });
  Object.assign(state, { anchor, student: null, newer: null, ready: "", showsAllFields: false });
  loadShown();
}

/**
 * @param {Event} event
 * @returns {void}
 */
function onInput({ target }) {
  const field = around(target, ".field");
  const group = around(target, "details.shared")?.querySelector("form");
  const editor = around(target, ".editor");
  if (field) typePoints(field);
  else if (group) typeInGroup(group);
  else if (editor) typeComment();
  else if (around(target, "#stray")) typeStray();
  changed();
  // The comment box grows with its text, and the browser only keeps the caret in sight.
  editor?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {SubmitEvent} event
 * @returns {void}
 */
function onSubmit(event) {
  event.preventDefault();
  const form = around(event.target, "form");
  if (form?.matches(".field")) finishField(form);
  else if (form?.matches(".together")) submitGroup(form);
  else submitEditor(state.editor?.chosen ?? -1);
  changed();
}

/**
 * @param {FocusEvent} event
 * @returns {void}
 */
function onFocusOut({ target, relatedTarget }) {
  const box = around(target, ".field, .together, #stray");
  const staysInside = relatedTarget instanceof Node && box?.contains(relatedTarget);
  // A look at another window ends nothing: the number may be only half typed.
  const hasLeftWindow = document.activeElement === target;
  if (!box || staysInside || hasLeftWindow) return;
  leaveField();
  state.stray = null;
  changed();
}

onChange([
  noteWhatIsInSight,
  drawStudent,
  drawEditor,
  drawNotice,
  drawOverview,
  drawTray,
  keepInSight,
]);
startStorage();
startTable();
addEventListener("keydown", onKey);
addEventListener("pointerdown", endWord);
addEventListener("click", onClick);
addEventListener("input", onInput);
addEventListener("submit", onSubmit);
addEventListener("focusout", onFocusOut);
startDialog(showAnchor);
if (!state.anchor) loadShown();
watchForChanges();
