// How a call and its turns look in the transcript.

import { element, percent } from "./dom.js";
import { describeManager, wantsComparison } from "./settings.js";

export function callItem({ recording, manager, began, note }, turnItems) {
  const date = began && new Date(began).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const heading = [recording, date, describeManager(manager)].filter(Boolean).join(" · ");
  return element(
    "section",
    { className: "call" },
    element("p", { className: "hint heading" }, heading),
    element("ol", {}, ...turnItems),
    element("p", { className: "hint note" }, note ?? ""),
  );
}

export function turnItem(call, turn, onclick) {
  const { written, in_noise: inNoise, rival } = turn.explanation;
  const best = turn.words[0]?.[0];
  const said = written ?? best ?? (turn.turn > 0 && turn.heard !== false ? "(no words)" : null);
  const cut = turn.outcome && turn.outcome !== "played" ? `${turn.outcome} after ${percent(turn.played)}` : "";
  const bubbles = [
    said !== null && bubble("caller", said, inNoise ? `heard: ${best ?? "no words"}` : ""),
    bubble("system", turn.text, cut),
    wantsComparison() &&
      rival &&
      rival.text !== turn.text &&
      bubble("rival", rival.text, `${call.rival} would have said this`),
  ];
  const button = element("button", { type: "button", tabIndex: -1, onclick }, ...bubbles.filter(Boolean));
  return element("li", { className: turn.outcome === "taken back" ? "taken-back" : "" }, button);
}

function bubble(who, text, note) {
  return element("span", { className: `bubble ${who}` }, text, element("small", {}, note));
}
