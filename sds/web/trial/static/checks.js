// The checks of a subject's headphones and microphone.

import { byId } from "./dom.js";
import { query, request } from "./http.js";
import { loudness, openMicrophone } from "./microphone.js";
import { guarded } from "./notice.js";

const SPEECH = 0.35; // A loudness of about -44 dBFS.
const BLOCKS_OF_SPEECH = 30; // The microphone gives 50 blocks a second.
const PATIENCE_BLOCKS = 750;

/** Resolves once the subject has typed the digits that the system's voice said. */
export function checkHeadphones(speaker, key) {
  let check = null;
  byId("play-digits").onclick = guarded(async () => {
    speaker.context.resume(); // Safari allows sound only while the click is being handled.
    check ??= await request(`sound-check?${query({ key })}`);
    speaker.playBase64(check.speech);
  });
  return new Promise((passed) => {
    byId("digits-form").onsubmit = guarded(() => {
      if (byId("digits").value.replace(/\D/g, "") !== check?.digits) {
        throw new Error("Those aren't the digits. Turn the volume up, and play the voice again.");
      }
      speaker.stop();
      passed();
    });
  });
}

/** Resolves once the microphone has given enough sound as loud as speech. None of it leaves the browser. */
export function checkMicrophone(speaker) {
  return new Promise((passed) => {
    byId("test-microphone").onclick = guarded(async () => {
      if (!(await hearsSpeech(speaker.context))) {
        throw new Error("The microphone gave no speech. See that it isn't muted, move closer, and test it again.");
      }
      passed();
    });
  });
}

async function hearsSpeech(context) {
  let settle;
  const verdict = new Promise((resolve) => (settle = resolve));
  let [blocks, loudBlocks] = [0, 0];
  const listen = (samples) => {
    const level = (byId("test-level").value = loudness(samples));
    if (level > SPEECH && ++loudBlocks >= BLOCKS_OF_SPEECH) settle(true);
    if (++blocks >= PATIENCE_BLOCKS) settle(false);
  };
  const close = await openMicrophone(context, listen, () => settle(false));
  return verdict.finally(close);
}
