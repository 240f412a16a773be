// Actions run one after another, so that a quick typist's turns keep their order.

import { showNotice } from "./notices.js";

let last = Promise.resolve();

export function enqueue(action) {
  last = last.then(action).catch((error) => showNotice(error.message));
}
