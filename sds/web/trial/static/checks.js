// The checks of a subject's headphones and microphone.

import { byId } from "./dom.js";
import { query, request } from "./http.js";
import { loudness, openMicrophone, power } from "./microphone.js";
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

/** Resolves to the power of the subject's speech, once there has been enough. The sound stays in the browser. */
export function checkMicrophone(speaker) {
  return new Promise((passed) => {
    byId("test-microphone").onclick = guarded(async () => {
      const speechPower = await measureSpeech(speaker.context);
      if (!speechPower) {
        throw new Error("The microphone gave no speech. See that it isn't muted, move closer, and test it again.");
      }
      passed(speechPower);
    });
  });
}

async function measureSpeech(context) {
  let settle;
  const verdict = new Promise((resolve) => (settle = resolve));
  let [blocks, loudBlocks, loudEnergy] = [0, 0, 0];
  const listen = (samples) => {
    const level = (byId("test-level").value = loudness(samples));
    if (level > SPEECH) {
      loudEnergy += power(samples);
      if (++loudBlocks >= BLOCKS_OF_SPEECH) settle(loudEnergy / loudBlocks);
    }
    if (++blocks >= PATIENCE_BLOCKS) settle(null);
  };
  const close = await openMicrophone(context, listen, () => settle(null));
  return verdict.finally(close);
}
