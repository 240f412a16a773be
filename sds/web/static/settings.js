// The manager menu, the noise slider and the two switches. They outlast a reload.

import { byId } from "./dom.js";
import { recall, remember } from "./storage.js";

const MANAGERS = {
  "mdp-hdc": "MDP, hand-crafted",
  "mdp-tra": "MDP, trained",
  "his-hdc": "POMDP, hand-crafted",
  "his-tra": "POMDP, trained grid",
  "his-tra-2007": "POMDP, 2007 grid",
  "his-net": "POMDP, trained network",
};
const NOISES = { speech: "speech-shaped" };
const CONTROLS = {
  manager: "value",
  "noise-level": "value",
  "noise-kind": "value",
  aloud: "checked",
  compare: "checked",
};

// Moving the slider right adds noise. Its leftmost stop is off, and the next is 34 dB.
const CLEAN = 35;

export const describeManager = (name) => (name in MANAGERS ? `${name}: ${MANAGERS[name]}` : name);
export const describeNoise = ({ snr, noise }) => `${NOISES[noise] ?? noise} noise at SNR ${snr} dB`;

export function fillSettings({ managers, manager, noises, noise, snr }) {
  byId("manager").append(...managers.map((name) => new Option(describeManager(name), name, false, name === manager)));
  byId("noise-kind").append(...noises.map((name) => new Option(NOISES[name] ?? name, name, false, name === noise)));
  byId("noise-level").value = snr === null ? 0 : Math.max(1, CLEAN - snr);
  for (const [id, property] of Object.entries(CONTROLS)) keep(byId(id), property);
  byId("noise-level").addEventListener("input", showNoise);
  showNoise();
}

export const chosenManager = () => byId("manager").value;
export const wantsSpeech = () => byId("aloud").checked;
export const wantsComparison = () => byId("compare").checked;

export function chosenNoise() {
  const amount = byId("noise-level").valueAsNumber;
  return { snr: amount ? CLEAN - amount : null, noise: byId("noise-kind").value };
}

/** A server that was restarted may no longer offer what was chosen. */
function keep(control, property) {
  const saved = recall(control.id);
  const isOffered = !control.options || [...control.options].some((option) => option.value === saved);
  if (saved !== null && isOffered) control[property] = saved;
  control.addEventListener("change", () => remember(control.id, control[property]));
}

function showNoise() {
  const { snr } = chosenNoise();
  byId("noise-text").value = byId("noise-level").ariaValueText = snr === null ? "off" : `SNR ${snr} dB`;
}
