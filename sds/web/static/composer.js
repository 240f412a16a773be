// The text box. What was typed is held here until it has a reply, and goes back into the box if it gets none.

import { byId } from "./dom.js";

const unanswered = [];

export const hold = (text) => unanswered.push(text);

export function release(text) {
  if (unanswered.includes(text)) unanswered.splice(unanswered.indexOf(text), 1);
}

export function giveBack(texts) {
  texts.forEach(release);
  byId("text").value = [...texts, byId("text").value].filter(Boolean).join(" ");
}

/** All that a reload would lose. */
export const unsentText = () => [...unanswered, byId("text").value].filter(Boolean).join(" ");
