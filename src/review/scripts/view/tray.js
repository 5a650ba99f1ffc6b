// The strip at the bottom: what happened last, and the drafts that wait for the tutor.

/** @import { Draft } from "../types.js" */

import { dialog } from "../../../report/html/scripts/dialog.js";
import { find } from "../../../report/html/scripts/dom.js";
import { describeDraft, isLeftOver, named } from "../drafts.js";
import { state } from "../state.js";
import { say } from "../words.js";
import { draftButtons, element, fillIn, setText } from "./parts.js";
import { patch } from "./patch.js";

export const tray = find("#tray", HTMLElement);
export const strayBox = find("#stray", HTMLElement);

/**
 * @param {Draft} draft
 * @returns {HTMLElement}
 */
function draftItem(draft) {
  const problem = draft.problem && draft.problem !== state.outage && ` ${draft.problem}`;
  return element(
    "li",
    { "data-key": draft.key },
    draftButtons(draft, draft.student !== ""),
    element("span", {}, named(draft.name, describeDraft(draft))),
    element("span", { class: "bad" }, problem),
  );
}

/** @returns {void} */
function drawDrafts() {
  const drafts = [...state.drafts.values()].filter(isLeftOver);
  const list = [
    element("b", { class: "bad" }, say("drafts", { count: drafts.length })),
    element("ul", {}, ...drafts.map(draftItem)),
  ];
  patch(find("#drafts", HTMLElement), drafts.length > 0 ? list : []);
}

/** @returns {void} */
function drawStatus() {
  const { text, isBad } = state.status;
  // In a narrow window, the notice itself may be scrolled out of sight.
  const news = state.newer && say("new-attempt", { name: state.newer.name });
  const troubles = [state.outage, state.warning, news].filter((one) => one && !text.includes(one));
  const line = find("#status", HTMLElement);
  setText(line, [text, ...troubles].join(" ").trim());
  line.classList.toggle("bad", isBad || troubles.length > 0);
  const left = state.revision < 0 ? "" : say("left", { count: state.open.size });
  setText(find("#left", HTMLElement), left);
  const canUndo = state.steps.some((step) => step.isWanted);
  const canRedo = state.steps.some((step) => !step.isWanted);
  find("#undo", HTMLElement).setAttribute("aria-disabled", String(!canUndo));
  find("#redo", HTMLElement).setAttribute("aria-disabled", String(!canRedo));
}

/** @returns {void} */
export function drawTray() {
  // Nothing outside an open dialog can be used.
  const home = state.anchor ? dialog : document.body;
  if (tray.parentElement !== home) home.append(tray);
  strayBox.hidden = !state.stray;
  fillIn(strayBox, state.stray?.typed ?? { text: "" });
  drawDrafts();
  drawStatus();
  // What is scrolled into view must not end up behind the tray.
  dialog.style.scrollPaddingBottom = `${tray.offsetHeight}px`;
}
