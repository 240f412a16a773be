// What a reload must not lose. It is kept for this tab alone, and goes when the tab is closed.

import { showNotice } from "./notices.js";

export function remember(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    showNotice("The browser can't store more of these calls, so a reload would lose turns. Clear earlier calls.");
  }
}

/** Null if there is nothing, or if the browser forbids storage. */
export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}
