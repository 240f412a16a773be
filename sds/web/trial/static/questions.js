// The questions after a call.

import { byId, element } from "./dom.js";

function question(name, text, choices, ...below) {
  const labels = choices.map(([value, label]) =>
    element("label", {}, element("input", { type: "radio", name, value, required: true }), label),
  );
  return element("fieldset", {}, element("legend", {}, text), element("div", { className: "choices" }, ...labels), ...below);
}

function rating([name, { text, worst, best }]) {
  const ends = element("div", { className: "ends hint" }, element("span", {}, `1: ${worst}`), element("span", {}, `5: ${best}`));
  return question(name, text, [..."12345"].map((mark) => [mark, mark]), ends);
}

/** Answers that were already ticked for this task stay as they are. */
export function showQuestions({ task, found, ratings }) {
  const list = byId("question-list");
  if (list.dataset.task === String(task)) return;
  list.dataset.task = task;
  list.replaceChildren(question("found", found, [[1, "Yes"], [0, "No"]]), ...Object.entries(ratings).map(rating));
}

export function readAnswers() {
  const marks = [...new FormData(byId("answers"))].map(([name, mark]) => [name, Number(mark)]);
  const { found, natural, ...survey } = Object.fromEntries(marks);
  return { found: Boolean(found), natural, survey };
}
