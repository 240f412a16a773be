// A subject's call, with the task's noise in their headphones.

import { byId } from "./dom.js";
import { query, request, UNREACHABLE } from "./http.js";
import { Line } from "./line.js";
import { fromBase64 } from "./speaker.js";

const STATUS = { speaking: "The system is speaking.", listening: "The system is listening." };
const NO_SPEECH = "The microphone gave no speech, so that call doesn't count. Check it, and call again.";
const PATIENCE_MS = 30_000; // A browser can take minutes to notice that a connection has died.
let levelShownAt = 0;

/** Resolves once the server has stored the call, and throws if it has to be made again. */
export async function makeCall(speaker, fields) {
  speaker.context.resume(); // Safari allows sound only while the click is being handled.
  byId("status").textContent = "Calling…";
  byId("dial").hidden = true;
  let endBackground, line;
  try {
    endBackground = speaker.loop(fromBase64((await request(`background?${query(fields)}`)).sound));
    await new Promise((stored, failed) => {
      line = new Line(speaker, (message) => follow(message, stored, failed));
      byId("hang-up").onclick = () => {
        speaker.stop();
        line.send({ type: "hang_up" });
        setTimeout(failed, PATIENCE_MS, new Error(UNREACHABLE));
      };
      line.open(fields).catch(failed);
    });
  } finally {
    endBackground?.();
    line?.hangUp();
    byId("status").textContent = "";
    byId("level").value = 0;
    byId("hang-up").hidden = true;
    byId("dial").hidden = false;
  }
}

/** The microphone reports 50 times a second, and drawing each report would drain a phone. */
function showLevel(level) {
  if (performance.now() - levelShownAt < 150) return;
  levelShownAt = performance.now();
  byId("level").value = level;
}

function follow(message, stored, failed) {
  switch (message.type) {
    case "level":
      return showLevel(message.level);
    case "speaking":
    case "listening":
      byId("status").textContent = STATUS[message.type];
      byId("hang-up").hidden = false;
      return;
    case "ended":
      return message.counted ? stored() : failed(new Error(NO_SPEECH));
    case "error":
      return failed(new Error(message.error));
    case "closed":
      return failed(new Error(UNREACHABLE));
  }
}
