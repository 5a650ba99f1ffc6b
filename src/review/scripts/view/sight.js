// Keeps what the tutor is typing in sight, although a save that returns makes the page and the tray grow.

import { around } from "../../../report/html/scripts/dom.js";
import { tray } from "./tray.js";

/** @type {HTMLElement | null} It stays empty if the tutor has scrolled away, to read elsewhere. */
let boxInSight = null;

/**
 * @param {HTMLElement} box
 * @returns {boolean}
 */
function endsAboveTray(box) {
  const { bottom } = box.getBoundingClientRect();
  return bottom > 0 && bottom <= tray.getBoundingClientRect().top;
}

/**
 * Comes before all that draws.
 * @returns {void}
 */
export function noteWhatIsInSight() {
  const box = around(document.activeElement, ".editor, .field");
  boxInSight = box && endsAboveTray(box) ? box : null;
}

/**
 * Comes after all that draws.
 * @returns {void}
 */
export function keepInSight() {
  if (boxInSight && !endsAboveTray(boxInSight)) boxInSight.scrollIntoView({ block: "nearest" });
}
