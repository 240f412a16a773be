// One turn, step by step: words, acts, belief, matches and the reply. The server has worked it all out.

import { showBars } from "./bars.js";
import { showBelief } from "./belief.js";
import { byId, element } from "./dom.js";
import { showMatches } from "./matches.js";
import { describeNoise } from "./settings.js";

const HYPOTHESES_SHOWN = 4;
const REST = "something else";

export function inspect(call, index) {
  const turn = call.turns[index];
  const { understood, matched, why, steps } = turn.explanation;
  const heard = turn.words.slice(0, HYPOTHESES_SHOWN).map(([words, p]) => ({ key: `:${words}`, label: [words], p }));
  const meanings = understood.map(({ act, words, p }) => ({ key: act, label: [words, notation(act)], p }));
  showPosition(call, index);
  showBars(byId("words"), heard, REST);
  showBars(byId("acts"), meanings, REST);
  showBelief(call, index);
  showMatches(matched);
  byId("why").textContent = why;
  byId("steps").replaceChildren(...steps.map(stepItem));
}

function showPosition({ recording, manager, turns }, index) {
  const { noise } = turns[index].explanation;
  byId("position").textContent = `Turn ${turns[index].turn} of ${turns.at(-1).turn}`;
  byId("context").textContent = [recording, manager, noise && describeNoise(noise)].filter(Boolean).join(" · ");
  byId("previous").ariaDisabled = index === 0;
  byId("next").ariaDisabled = index === turns.length - 1;
  byId("listen").hidden = !recording;
}

function stepItem({ act, name, why }) {
  return element("li", {}, element("strong", {}, name), " ", element("small", {}, why), notation(act));
}

/** A long act wraps between its items. */
function notation(act) {
  return element("code", {}, ...act.split(/(?<=[(,&])/).flatMap((part) => [part, element("wbr")]));
}
