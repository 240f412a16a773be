// Listening to one call's turns, and correcting the draft of each.

import { byId, element } from "./dom.js";
import { post, request } from "./http.js";
import { Speaker } from "./speaker.js";

const speaker = new Speaker();
let subjectShown = null;

const hasEdits = () => byId("turns").querySelector(".edited") !== null;
addEventListener("beforeunload", (event) => hasEdits() && event.preventDefault());

function turnItem({ clip, prompt, sound, ...first }, number, save) {
  const field = (name, placeholder) =>
    element("input", { name, placeholder, ariaLabel: `Turn ${number}: ${name}`, autocomplete: "off", maxLength: 500 });
  const [words, act] = [field("words", "What was said"), field("act", "The true act (optional)")];
  const state = element("output", {});
  const mark = (className, textContent) => Object.assign(state, { className, textContent });
  const fill = (turn) => {
    [words.value, act.value] = [turn.words, turn.act];
    mark(turn.saved ? "saved" : "draft", turn.saved ? "saved" : "draft");
  };
  const play = element("button", { type: "button", onclick: () => speaker.playBase64(sound) }, "Play");
  const form = element("form", { oninput: () => mark("edited", "not saved") }, play, words, act, element("button", {}, "Save"), state);
  const item = element("li", {}, element("p", { className: "hint" }, `System: ${prompt}`), form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    try {
      fill(await save({ clip, words: words.value, act: act.value }));
    } catch (error) {
      return mark("edited fault", `Not saved: ${error.message}`);
    }
    item.nextElementSibling?.querySelector("input").focus();
    item.nextElementSibling?.querySelector("button").click();
  };
  fill(first);
  return item;
}

/** `keyed` adds the researcher's key to a path, and `onSaved` is told of each change. */
export async function openCall(subject, task, keyed, onSaved) {
  if (hasEdits() && !confirm("Leave this call without saving your changes?")) return;
  const title = `Call ${task} of ${subject}`;
  byId("call-title").textContent = `${title}: drafting…`;
  byId("turns").replaceChildren();
  byId("transcribing").hidden = false;
  byId("call-title").focus();
  subjectShown = subject;
  const { turns } = await request(keyed(`subjects/${subject}/tasks/${task}`));
  if (!byId("call-title").textContent.startsWith(title)) return; // Another call was opened meanwhile.
  const save = (typed) => post(keyed(`subjects/${subject}/transcripts`), typed).finally(() => void onSaved());
  byId("call-title").textContent = title;
  byId("turns").replaceChildren(...turns.map((turn, index) => turnItem(turn, index + 1, save)));
  byId("transcribing").scrollIntoView({ block: "nearest" });
}

export function closeCallOf(subject) {
  if (subject !== subjectShown) return;
  byId("turns").replaceChildren();
  byId("transcribing").hidden = true;
}
