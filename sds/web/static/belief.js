// The competing goals, their grounding, and how the evidence for each value has added up: for one manager or two.

import { showBars } from "./bars.js";
import { byId, element } from "./dom.js";
import { describeManager, wantsComparison } from "./settings.js";

const GROUNDING = {
  UInf: "caller said",
  UReq: "caller asked",
  SQry: "being checked",
  SInf: "system said",
  Grnd: "grounded",
  Deny: "denied",
};
const TURNS_SHOWN = 6;
const VALUES_SHOWN = 7;
const WORTH_A_ROW = 0.02;

for (const id of ["leader", "rival"]) byId(id).append(byId("believer").content.cloneNode(true));

export function showBelief(call, index) {
  const turn = call.turns[index];
  const { rival, verdict } = turn.explanation;
  const comparing = Boolean(wantsComparison() && rival);
  const history = call.turns
    .slice(0, index + 1)
    .filter(isEvidence)
    .slice(-TURNS_SHOWN);
  const sides = [["leader", call.manager, `Says: ${turn.text}`, (each) => each.explanation]];
  if (comparing) sides.push(["rival", call.rival, `Would say: ${rival.text}`, (each) => each.explanation.rival]);

  byId("believers").classList.toggle("comparing", comparing);
  byId("lesson").hidden = !wantsComparison();
  byId("rival").hidden = !comparing;
  byId("belief-hint").textContent = hint(call, comparing);
  byId("meant").hidden = !(comparing && verdict?.meant.length);
  byId("meant").replaceChildren("The caller means ", ...(verdict?.meant ?? []).map((words) => chip({ words })));
  const rows = rowsFor(sides.map(([, , , beliefOf]) => history.map(beliefOf)));
  for (const [id, manager, reply, beliefOf] of sides) {
    const part = (selector) => byId(id).querySelector(selector);
    part("h3").replaceChildren(describeManager(manager), ...verdictNote(beliefOf(turn).verdict));
    part(".reply").textContent = reply;
    showBars(
      part(".goals"),
      beliefOf(turn).goals.map(goalRow),
      manager.startsWith("mdp") ? "something else" : "all other goals",
    );
    part(".history").hidden = !rows.length;
    part("table").replaceChildren(...table(rows, history, beliefOf, comparing));
  }
  showLegend(sides.flatMap(([, , , beliefOf]) => beliefOf(turn).goals));
}

function isEvidence({ words, outcome, explanation }) {
  return (words.length || explanation.written) && outcome !== "taken back";
}

function hint({ manager, recording }, comparing) {
  if (comparing) return "both hear the same turns, in answer to the same questions";
  if (wantsComparison() && recording) return "a recording holds the belief of its own manager alone";
  if (manager.startsWith("mdp")) return "an MDP keeps one goal, from the top hypothesis alone";
  return "the goals that the caller might have, given every turn so far";
}

function chip({ words, grounding }) {
  const title = grounding ? `${GROUNDING[grounding] ?? "not mentioned"} (${grounding})` : "";
  return element("span", { className: `chip ${grounding ?? ""}`, title }, words);
}

function goalRow({ wishes, p, matches }) {
  return {
    key: JSON.stringify(wishes.map(({ words }) => words).sort()),
    label: wishes.length ? wishes.map(chip) : ["something not yet said"],
    p,
    note: matches === null ? "" : `${matches.toLocaleString("en")} ${matches === 1 ? "match" : "matches"}`,
  };
}

function showLegend(goals) {
  const used = new Set(goals.flatMap(({ wishes }) => wishes.map(({ grounding }) => grounding)));
  const legend = Object.entries(GROUNDING).filter(([state]) => used.has(state));
  byId("grounding").replaceChildren(
    ...legend.map(([grounding, words]) => element("li", {}, chip({ words, grounding }))),
  );
}

const isRight = ({ wrong, missing }) => !wrong.length && !missing.length;

function verdictNote(verdict) {
  if (!verdict || (isRight(verdict) && !verdict.meant.length)) return [];
  if (isRight(verdict)) return [element("span", { className: "verdict right" }, "✓ has the caller's goal")];
  const faults = [
    ...verdict.wrong.map((words) => `wrongly has ${words}`),
    ...verdict.missing.map((words) => `lacks ${words}`),
  ];
  return [element("span", { className: "verdict wrong" }, `✗ ${faults.join("; ")}`)];
}

/** The values that matter most now, or once did. Two managers get the same rows, so that the eye can compare. */
function rowsFor(histories) {
  const peak = (name, beliefs) => Math.max(0, ...beliefs.map((belief) => belief?.values[name] ?? 0));
  const [ever, now] = [histories.flat(), histories.map((beliefs) => beliefs.at(-1))];
  const weight = (name) => peak(name, ever) + peak(name, now);
  return [...new Set(ever.flatMap(({ values }) => Object.keys(values)))]
    .filter((name) => peak(name, ever) >= WORTH_A_ROW)
    .sort((a, b) => weight(b) - weight(a))
    .slice(0, VALUES_SHOWN)
    .sort();
}

function table(names, turns, beliefOf, judged) {
  const beliefs = turns.map(beliefOf);
  const row = (heading, cells) => element("tr", {}, element("th", { scope: "row" }, heading), ...cells);
  const rows = names.map((name) =>
    row(
      name,
      beliefs.map((belief) => cell(belief.values[name], belief.at_least)),
    ),
  );
  if (judged && beliefs.some(({ verdict }) => verdict)) rows.push(row("goal is right", beliefs.map(verdictCell)));
  const turnRow = row(
    "turn",
    turns.map(({ turn }) => element("th", { scope: "col" }, turn)),
  );
  return [element("caption", {}, "Belief in each value, %"), turnRow, ...rows];
}

function cell(share = 0, atLeast) {
  const figure = atLeast ? `≥${Math.floor(share * 100)}` : Math.round(share * 100);
  const made = element("td", {}, share ? figure : "");
  made.style.setProperty("--share", share);
  return made;
}

function verdictCell({ verdict }) {
  if (!verdict) return element("td", { className: "verdict" });
  return element("td", { className: `verdict ${isRight(verdict) ? "right" : "wrong"}` }, isRight(verdict) ? "✓" : "✗");
}
