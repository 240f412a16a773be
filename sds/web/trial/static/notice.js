// Telling the person what went wrong.

import { byId } from "./dom.js";
import { UNREACHABLE } from "./http.js";

const LOST = "The connection to the study was lost. Every finished call is safe. Wait a moment, and try again.";

export function showNotice(text) {
  Object.assign(byId("notice"), { textContent: text === UNREACHABLE ? LOST : text, hidden: !text });
  if (text) byId("notice").scrollIntoView({ block: "nearest" });
}

/** An event handler whose failure is shown. It ignores a second click while it is at work. */
export function guarded(work) {
  let busy = false;
  return async (event) => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    showNotice("");
    try {
      await work(event);
    } catch (error) {
      showNotice(error.message);
    } finally {
      busy = false;
    }
  };
}
