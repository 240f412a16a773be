// What went wrong. Each notice stays until the person next does something.

import { byId, element } from "./dom.js";

export function showNotice(text) {
  const notices = byId("notices");
  if (![...notices.children].some((notice) => notice.textContent === text)) notices.append(element("p", {}, text));
  notices.hidden = false;
}

export function clearNotices() {
  byId("notices").replaceChildren();
  byId("notices").hidden = true;
}
