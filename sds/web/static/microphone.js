// The microphone, at the browser's own rate: Firefox refuses it in a 16 kHz context.

import { UNREACHABLE } from "./http.js";

const REASONS = {
  NotAllowedError: "The microphone was refused. Allow it in the address bar.",
  NotFoundError: "No microphone was found. Plug one in.",
};
const INSECURE = "Browsers give the microphone only to localhost or HTTPS.";
const OTHER = "The microphone can't be opened. Close other programs that use it.";

// The browser cancels the echo. Its noise suppression would only harm recognition.
const WANTED = { channelCount: 1, echoCancellation: true, noiseSuppression: false };

let failedLoads = 0;

// The browser remembers that an address failed, even once the server is back, so each retry needs a new one.
async function loadCapture(context) {
  await context.audioWorklet.addModule(`capture.js?${failedLoads}`).catch(() => {
    failedLoads++;
    throw new Error(UNREACHABLE);
  });
}

/** Calls `onSamples` with each Int16Array. Resolves to the function that closes the microphone. */
export async function openMicrophone(context, onSamples, onLost) {
  if (!navigator.mediaDevices) throw new Error(INSECURE);
  await loadCapture(context);
  const stream = await navigator.mediaDevices.getUserMedia({ audio: WANTED }).catch((error) => {
    throw new Error(REASONS[error.name] ?? OTHER);
  });
  const [track] = stream.getAudioTracks();
  track.onended = onLost;
  const capture = new AudioWorkletNode(context, "capture", { channelCount: 1, channelCountMode: "explicit" });
  capture.port.onmessage = ({ data }) => onSamples(data);
  const source = context.createMediaStreamSource(stream);
  source.connect(capture).connect(context.destination);
  return () => {
    track.stop();
    source.disconnect();
    capture.disconnect();
    capture.port.onmessage = null;
    capture.port.postMessage("close");
  };
}

/** The mean square, where full scale is 1. */
export const power = (samples) => samples.reduce((sum, sample) => sum + (sample / 32768) ** 2, 0) / samples.length;

/** From 0, at -60 dBFS or less, to 1. */
export function loudness(samples) {
  return Math.min(1, Math.max(0, (10 * Math.log10(power(samples)) + 60) / 45));
}
