// Runs in a scripted subject's browser before the page does.
// Chromium has one fake microphone for all its windows, so each subject gets one that plays their recordings.

let microphone;
let turnTaking = [];
let lineIsOpen = false;

navigator.mediaDevices.getUserMedia = async () => microphone.output.stream.clone();

// To spare two cores, the microphone shares the page's audio context, which runs slowly and in large blocks.
window.AudioContext = class extends AudioContext {
  constructor() {
    super({ sampleRate: 16000, latencyHint: "playback" });
    microphone = { context: this, output: this.createMediaStreamDestination() };
  }
};

window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    [turnTaking, lineIsOpen] = [[], true];
    this.addEventListener("close", () => (lineIsOpen = false));
    this.addEventListener("message", ({ data }) => {
      if (typeof data !== "string") return;
      received(data);
      turnTaking.push(JSON.parse(data).type);
    });
  }

  // Playwright is told of every frame, so five go as one, as a network might bunch them.
  #blocks = [];
  send(data) {
    if (typeof data === "string") return super.send(data);
    if (this.#blocks.push(...data) >= 5 * data.length) super.send(Int16Array.from(this.#blocks.splice(0)));
  }
};

const { json } = Response.prototype;
Response.prototype.json = async function () {
  const answer = await json.call(this);
  received(JSON.stringify({ ...answer, sound: undefined, speech: undefined }));
  return answer;
};

window.say = async (wave) => {
  const bytes = Uint8Array.from(atob(wave), (character) => character.charCodeAt(0));
  const buffer = await microphone.context.decodeAudioData(bytes.buffer);
  const source = new AudioBufferSourceNode(microphone.context, { buffer });
  source.connect(microphone.output);
  source.start();
  await new Promise((done) => (source.onended = done));
};

/** Says something, and hears the reply out. */
window.exchange = async (wave) => {
  await say(wave);
  const before = turnTaking.length;
  const answered = () => turnTaking.slice(before).includes("speaking") && turnTaking.at(-1) === "listening";
  while (lineIsOpen && !answered()) await new Promise((later) => setTimeout(later, 50));
};
